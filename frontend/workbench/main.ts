import { boot } from '../shared/boot';
import Workbench from './Workbench.svelte';

void boot(Workbench);
