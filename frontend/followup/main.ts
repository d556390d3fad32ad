import { boot } from '../shared/boot';
import App from './App.svelte';

void boot(App);
