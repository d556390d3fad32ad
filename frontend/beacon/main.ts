import { boot } from '../shared/boot';
import Beacon from './Beacon.svelte';

void boot(Beacon);
