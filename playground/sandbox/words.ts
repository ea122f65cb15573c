import { inLanguage } from '../shell/language.js';
import { CHINESE } from './chinese.js';
import { ENGLISH } from './english.js';

export const words = inLanguage(ENGLISH, CHINESE);
