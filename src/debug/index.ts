export { drawCrowd, type DrawingContext, type DrawOptions } from './draw-crowd.js';
