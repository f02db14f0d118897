const ENGLISH = `a about above after again against all almost already also always am an and another any anyone anything
are aren as at be because been before being below between both but by can cannot could couldn did didn do does doesn
doing don done down during each eg either else etc even ever every few for from further get gets getting give got had
has hasn have haven having he her here hers him his how however i ie if in instead into is isn it its itself just let
lets like ll make makes many may maybe me might more most much must my myself need needed needs no nor not now of off
often on once one only onto or other others our ours out over own per please quite rather re really same shall she
should shouldn so some someone something still such sure tell than thank thanks that the their theirs them then there
these they thing things this those though through to too try trying under until up upon us use used uses using ve very
via want wanted wants was wasn way we were what whatever when whenever where whether which while who whom whose why
will with within without won would yes yet you your yours help hello hi hey http https www com`;

/** The commonest function words of other languages, without their accents, that mean nothing in English either. */
const OTHER = `al como con del el en es esta este la las los mi para por que se una un y au aux avec ce cette dans de du
est et je le les mes mon pour qui sur une auf aus bitte das dem den der des die ein eine einen fur ich im ist mit und
von wie zu da em na um uma di il della het een van и в на с из для как по что это
的 了 和 是 在 我 你 请 把 从 中 与 及 或 吗 呢 个 一个 这个 帮 帮我 如何 怎么 什么 我们 为 对 并`;

export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${OTHER}`.split(/\s+/).map(withoutAccents));

export function withoutAccents(text: string): string {
  // Only these marks are accents: the vowel signs of Indic scripts and Thai lie elsewhere, and stay.
  return text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f\p{Cf}]/gu, "")
    .normalize("NFC");
}
