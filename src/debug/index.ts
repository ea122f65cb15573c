export { drawCrowd, type DrawOptions } from './draw-crowd.js';
