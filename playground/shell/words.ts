import { inLanguage } from './language.js';

export const words = inLanguage(
  {
    title: 'gridchase: see A* think',
    playground: 'Playground',
    tabs: { learn: 'Learn', sandbox: 'Sandbox', chase: 'Chase' },
    themes: { light: 'Light theme', dark: 'Dark theme' },
  },
  {
    title: 'gridchase：看 A* 如何思考',
    playground: '演练场',
    tabs: { learn: '学习', sandbox: '沙盒', chase: '追逐' },
    themes: { light: '浅色主题', dark: '深色主题' },
  },
);
