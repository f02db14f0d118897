import type { ReactNode } from "react";
import { ActionForm, type FormAction } from "@/components/ui/action-form";
import { Card } from "@/components/ui/card";
import { TextField } from "@/components/ui/field";
import { type Column, Table } from "@/components/ui/table";
import { formatUsd } from "@/lib/core/delta/words";
import type { Price } from "@/lib/trials/prices";

const DOLLARS = { type: "number", min: 0, step: "any", required: true } as const;

const COLUMNS: Column<Price>[] = [
  { heading: "Model", cell: (price) => price.model },
  { heading: "Input", figure: true, cell: (price) => formatUsd(price.inputUsd) },
  { heading: "Output", figure: true, cell: (price) => formatUsd(price.outputUsd) },
];

const removeColumn = (dropPrice: FormAction): Column<Price> => ({
  heading: "Change",
  figure: true,
  cell: ({ model }) => (
    <ActionForm action={dropPrice} submit="Remove" hidden={{ model }} buttonClass="button button-small" className="" />
  ),
});

export function PriceCard({
  prices,
  effects,
  models,
  curates,
  dropPrice,
  savePrice,
}: {
  prices: Price[];
  /** What each model's price does. */
  effects: Map<string, string>;
  models: string[];
  curates: boolean;
  dropPrice: FormAction;
  savePrice: FormAction;
}): ReactNode {
  const columns: Column<Price>[] = [
    ...COLUMNS,
    { heading: "Effect", cell: ({ model }) => effects.get(model), className: "min-w-48 text-muted" },
    ...(curates ? [removeColumn(dropPrice)] : []),
  ];
  return (
    <Card
      title="Prices"
      hint="Dollars for a million tokens. They cost the trials that give input and output tokens and no cost."
      flush
    >
      {prices.length > 0 ? (
        <Table label="Prices" columns={columns} rows={prices} />
      ) : (
        <p className="px-4 pb-3 text-muted">No curator has entered a price.</p>
      )}
      {curates && (
        <ActionForm
          action={savePrice}
          submit="Save price"
          buttonClass="button"
          className="flex flex-wrap items-end gap-3 border-t p-4"
        >
          <TextField label="Model" name="model" list="models" required />
          <datalist id="models">
            {models.map((model) => (
              <option key={model} value={model} />
            ))}
          </datalist>
          <TextField label="Input price" name="inputUsd" {...DOLLARS} />
          <TextField label="Output price" name="outputUsd" {...DOLLARS} />
        </ActionForm>
      )}
    </Card>
  );
}
