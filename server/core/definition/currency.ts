/**
 * The currencies whose minor unit in ISO 4217 is not 2 digits. `Intl` is not asked, because its digits follow local
 * custom and change between releases: IDR has 2 on Node 20 and 0 on Node 22.
 */
const codesByDigits = {
  0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
  3: "BHD IQD JOD KWD LYD OMR TND",
  4: "CLF UYW",
};

const digitsByCode = new Map(
  Object.entries(codesByDigits).flatMap(([digits, codes]) => codes.split(" ").map((code) => [code, Number(digits)])),
);

export const currencyCode = /^[A-Z]{3}$/;

/** How many digits follow the point: 2 for USD, 0 for JPY. */
export function currencyDigits(currency: string): number {
  return digitsByCode.get(currency) ?? 2;
}

/** The options with which `Intl.NumberFormat` writes an amount with all its digits, on every runtime. */
export function moneyFormat(currency: string): {
  style: "currency";
  currency: string;
  minimumFractionDigits: number;
  maximumFractionDigits: number;
} {
  const digits = currencyDigits(currency);
  return { style: "currency", currency, minimumFractionDigits: digits, maximumFractionDigits: digits };
}
