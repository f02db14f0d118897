import { type ComponentProps, type ReactNode, useState } from "react";
import { withDecimalPoint } from "@/lib/common/format";

type Props = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  value: number | null | undefined;
  min: number;
  max: number;
  /** Gets null for an emptied field, unless it is `required`. */
  onValue(value: number | null): void;
};

const ARROWS: Record<string, number> = { ArrowUp: 1, ArrowDown: -1 };

/** Keeps what is half typed, passes on only values in range, and says why it holds the others back. */
export function NumberInput({ value, onValue, min, max, step = 1, className = "", ...input }: Props): ReactNode {
  const [typed, setTyped] = useState<string | null>(null);
  const read = (text: string): number => Number(withDecimalPoint(text));
  const isInRange = (text: string): boolean => read(text) >= min && read(text) <= max;
  const isWrong = typed !== null && /[^\s.,]/.test(typed) && !isInRange(typed);
  const meant = read(typed ?? "") / 100;
  const pass = (number: number): void => onValue(Math.round(number * 1000) / 1000);
  return (
    <span className="relative block">
      {/* Text, since a browser's number field drops a decimal comma. */}
      <input
        inputMode="decimal"
        autoComplete="off"
        className={`input tabular-nums ${className}`}
        {...input}
        value={typed ?? value ?? ""}
        aria-invalid={isWrong}
        onBlur={() => setTyped(null)}
        onChange={({ target: { value: text } }) => {
          setTyped(text);
          if (text.trim() === "") return input.required || onValue(null);
          if (isInRange(text)) pass(read(text));
        }}
        onKeyDown={(event) => {
          const direction = ARROWS[event.key];
          if (!direction) return;
          event.preventDefault();
          setTyped(null);
          pass(Math.min(max, Math.max(min, (value ?? min) + direction * Number(step))));
        }}
      />
      {isWrong && (
        <span
          role="alert"
          className="absolute top-full left-0 z-10 mt-1 w-max max-w-44 rounded bg-fail-soft px-2 py-1 text-xs text-fail"
        >
          From {min} to {max}.{max === 1 && meant > 0 && meant <= 1 && ` Did you mean ${meant}?`}
        </span>
      )}
    </span>
  );
}
