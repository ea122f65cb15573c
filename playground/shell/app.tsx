import { useSignalEffect } from '@preact/signals';
import type { JSX } from 'preact';
import { ChaseTab } from '../chase/chase-tab.js';
import { LearnTab } from '../learn/learn-tab.js';
import { SandboxTab } from '../sandbox/sandbox-tab.js';
import { IconButton } from '../ui/controls.js';
import { Sprite } from '../ui/icons.js';
import { language, otherLanguage, switchLanguage } from './language.js';
import { route, TABS } from './route.js';
import { otherTheme, switchTheme } from './theme.js';
import { words } from './words.js';

const PAGES = { learn: LearnTab, sandbox: SandboxTab, chase: ChaseTab };
const LANGUAGES = { en: 'EN', 'zh-CN': '中文' };

/** Each tab keeps its state in its own modules, so leaving a tab loses nothing. */
export function App(): JSX.Element {
  useSignalEffect(() => {
    document.documentElement.lang = language.value;
    document.title = words.value.title;
  });
  const { playground, tabs, themes } = words.value;
  const { tab } = route.value;
  const Page = PAGES[tab];
  return (
    <>
      <header class="masthead">
        <p class="brand">
          <Sprite name="monster" />
          <span>gridchase</span>
        </p>
        <nav aria-label={playground}>
          {TABS.map((name) => (
            <a href={`#${name}`} aria-current={name === tab ? 'page' : undefined}>
              {tabs[name]}
            </a>
          ))}
        </nav>
        <div class="preferences">
          <button class="round" lang={otherLanguage.value} onClick={switchLanguage}>
            {LANGUAGES[otherLanguage.value]}
          </button>
          <IconButton
            icon={otherTheme.value === 'light' ? 'sun' : 'moon'}
            label={themes[otherTheme.value]}
            onClick={switchTheme}
          />
        </div>
      </header>
      <Page />
    </>
  );
}
