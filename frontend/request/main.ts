import { boot } from '../shared/boot';
import Card from './Card.svelte';

void boot(Card);
