<script lang="ts">
  import Button from '../../shared/Button.svelte';
  import { t } from '../../shared/i18n';
  import { bench } from '../bench.svelte';
  import Page from '../settings/Page.svelte';
  import Section from '../settings/Section.svelte';
  import ConnectForm from './ConnectForm.svelte';
  import HostSettings from './HostSettings.svelte';

  const leave = () => (bench.view = 'sessions');
</script>

<Page>
  <header>
    <div>
      <h1>{t('hosts.title')}</h1>
      <p>{t('hosts.text')}</p>
    </div>
    <Button variant="ghost" onclick={leave}>{t('hosts.back')}</Button>
  </header>
  <ConnectForm onconnected={leave} />
  {#if bench.hosts.length > 0}<Section title={t('hosts.list')}><HostSettings /></Section>{/if}
</Page>

<style>
  header {
    display: flex;
    gap: 24px;
    justify-content: space-between;
  }
  p {
    margin-top: 4px;
    color: var(--text-2);
  }
</style>
