import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { Icon, type IconName } from './icons.js';
import { SliderGestures } from './slider-gestures.js';

interface Control<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
  disabled?: boolean;
}

export type Options<T> = readonly (readonly [value: T, label: ComponentChildren])[];

/** An option for each of a record's labels, in its order. */
export function optionsOf<T extends string>(labels: Record<T, ComponentChildren>): Options<T> {
  return Object.entries(labels) as [T, ComponentChildren][];
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  disabled?: boolean;
  primary?: boolean;
}

/** It stays focusable when disabled, so that stepping to the end does not drop the keyboard's place. */
export function IconButton({ icon, label, onClick, disabled, primary }: ButtonProps): JSX.Element {
  return (
    <button
      class={primary ? 'round primary' : 'round'}
      title={label}
      aria-label={label}
      aria-disabled={disabled}
      onClick={disabled ? undefined : onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

/** A few options, all in view. They are radio buttons, so the arrow keys work. */
export function Choice<T>(props: Control<T> & { options: Options<T>; class?: string }): JSX.Element {
  const group = useId();
  return (
    <div class={props.class ?? 'choice'} role="radiogroup" aria-label={props.label}>
      {props.options.map(([value, label]) => (
        <label>
          <input
            type="radio"
            name={group}
            checked={value === props.value}
            disabled={props.disabled}
            onChange={() => props.onChange(value)}
          />
          {label}
        </label>
      ))}
    </div>
  );
}

export function Select<T>(props: Control<T> & { options: Options<T> }): JSX.Element {
  const { label, options, value, disabled, onChange } = props;
  const chosen = options.findIndex(([option]) => option === value);
  const choose = (select: HTMLSelectElement): void => {
    const [option] = options[select.selectedIndex];
    // A change may be refused. If it is not, the next render shows it.
    select.selectedIndex = chosen;
    onChange(option);
  };
  return (
    <label class="row">
      <span>{label}</span>
      <select
        aria-label={label}
        value={chosen}
        disabled={disabled}
        onChange={(event) => choose(event.currentTarget)}
      >
        {options.map(([, text], index) => (
          <option value={index}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/** Any number of options at once. */
export function Ticks<T>(props: Control<readonly T[]> & { options: Options<T> }): JSX.Element {
  const { label, options, value, onChange } = props;
  const toggle = (box: HTMLInputElement, option: T): void => {
    // As in a `Select`, the change may be refused.
    box.checked = value.includes(option);
    onChange(box.checked ? value.filter((other) => other !== option) : [...value, option]);
  };
  return (
    <div class="ticks" role="group" aria-label={label}>
      {options.map(([option, text]) => (
        <label>
          <input
            type="checkbox"
            checked={value.includes(option)}
            onChange={(event) => toggle(event.currentTarget, option)}
          />
          {text}
        </label>
      ))}
    </div>
  );
}

interface SliderProps extends Omit<Control<number>, 'onChange'> {
  min: number;
  max: number;
  text?: string;
  /** The changes of one drag, or of one held key, have the same `gesture`. */
  onChange: (value: number, gesture: object) => void;
}

export function Slider(props: SliderProps): JSX.Element {
  const { label, value, min, max, disabled, text = String(value), onChange } = props;
  const gestures = useMemo(() => new SliderGestures(), []);
  const slide = (input: HTMLInputElement): void => {
    const offered = input.valueAsNumber;
    const isTaken = gestures.offer((gesture) => onChange(offered, gesture));
    if (!isTaken) input.valueAsNumber = value;
  };
  return (
    <label class="row slider">
      <span>{label}</span>
      <input
        type="range"
        aria-label={label}
        aria-valuetext={text}
        {...{ min, max, value, disabled }}
        style={{ '--filled': `${(100 * (value - min)) / (max - min || 1)}%` }}
        onInput={(event) => slide(event.currentTarget)}
        {...gestures.listeners}
      />
      <b aria-hidden="true">{text}</b>
    </label>
  );
}

export function Toggle({ label, value, onChange }: Control<boolean>): JSX.Element {
  return (
    <label class="row toggle">
      <span>{label}</span>
      <input type="checkbox" role="switch" checked={value} onChange={() => onChange(!value)} />
    </label>
  );
}

/** It reports its text on Enter or on leaving. What was typed stays until `value` changes, to be corrected. */
export function TextField({
  label,
  value,
  placeholder,
  onChange,
}: Control<string> & { placeholder: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => void (input.current!.value = value), [value]);
  return (
    <label class="row">
      <span>{label}</span>
      <input
        ref={input}
        type="text"
        placeholder={placeholder}
        autocapitalize="off"
        onChange={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

export function Section(props: { title: string; class?: string; children: ComponentChildren }): JSX.Element {
  const { title, children } = props;
  return (
    <section class={`section ${props.class ?? ''}`} aria-label={title}>
      <h2>{title}</h2>
      {children}
    </section>
  );
}

/** A figure under its name, for a `<dl>`. */
export function Stat({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <div class="stat">
      <dt>{label}</dt>
      <dd data-stat={label}>{children}</dd>
    </div>
  );
}
