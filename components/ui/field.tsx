import type { ComponentProps, ReactNode } from "react";

interface Labelled {
  label: string;
  hint?: ReactNode;
  className?: string;
}

/** A label around any control. */
export function Field({ label, hint, className = "", children }: Labelled & { children: ReactNode }): ReactNode {
  return (
    <div className={`flex min-w-0 flex-col gap-1 ${className}`}>
      {/* biome-ignore lint/a11y/noLabelWithoutControl: the control is the child */}
      <label className="flex flex-col gap-1">
        <span className="text-xs font-medium text-muted">{label}</span>
        {children}
      </label>
      {hint && <span className="text-xs text-muted">{hint}</span>}
    </div>
  );
}

export function TextField({ label, hint, className, ...input }: Labelled & ComponentProps<"input">): ReactNode {
  // A browser's own number field drops a decimal comma, and so reads "0,85" as 85 or as nothing.
  const isDecimal = input.type === "number" && !Number.isInteger(Number(input.step ?? 1));
  return (
    <Field {...{ label, hint, className }}>
      <input className="input" {...input} {...(isDecimal && { type: "text", inputMode: "decimal" })} />
    </Field>
  );
}

type Choices = { options: readonly (string | readonly [value: string, label: string])[] };

export function SelectField({
  label,
  hint,
  className,
  options,
  ...select
}: Labelled & Choices & ComponentProps<"select">): ReactNode {
  return (
    <Field {...{ label, hint, className }}>
      <select className="input" aria-label={label} {...select}>
        {options.map((option) => {
          const [value, text] = typeof option === "string" ? [option, option] : option;
          return (
            <option key={value} value={value}>
              {text}
            </option>
          );
        })}
      </select>
    </Field>
  );
}

export function CheckField({ label, hint, className = "", ...input }: Labelled & ComponentProps<"input">): ReactNode {
  return (
    <label className={`flex items-start gap-2 ${className}`}>
      <input type="checkbox" value="true" className="mt-0.5 size-4 shrink-0" {...input} />
      <span>
        {label}
        {hint && <span className="block text-xs text-muted">{hint}</span>}
      </span>
    </label>
  );
}
