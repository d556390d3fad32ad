<!-- The watched addresses, as the lines of a Section. -->
<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Button from '../../shared/Button.svelte';
  import { t } from '../../shared/i18n';
  import { topic } from '../../shared/topic.svelte';
  import type { View } from '../../shared/types/hosts';
  import { bench } from '../bench.svelte';
  import HostLine from './HostLine.svelte';

  const view = topic<View>('hosts');
</script>

{#each view.value?.hosts ?? [] as listed (listed.address)}
  <HostLine {listed} host={bench.hosts.find(({ addresses }) => addresses.includes(listed.address))} />
{/each}
{#if bench.view === 'settings'}
  <div><Button variant="ghost" icon={Plus} onclick={() => (bench.view = 'connect')}>{t('hosts.add')}</Button></div>
{/if}

<style>
  div {
    padding: 4px;
  }
</style>
