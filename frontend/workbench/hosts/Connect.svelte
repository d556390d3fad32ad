<script lang="ts">
  import { t } from '../../shared/i18n';
  import { bench } from '../bench.svelte';
  import Page from '../settings/Page.svelte';
  import Section from '../settings/Section.svelte';
  import ConnectForm from './ConnectForm.svelte';
  import HostSettings from './HostSettings.svelte';

  const leave = () => (bench.view = 'sessions');
</script>

<Page title={t('hosts.title')} text={t('hosts.text')} exit={{ name: t('hosts.back'), run: leave }}>
  <ConnectForm onconnected={leave} />
  {#if bench.hosts.length > 0}<Section title={t('hosts.list')}><HostSettings /></Section>{/if}
</Page>
