/** Raise this with any change that can move a rating. Running installs keep their ratings until a curator accepts it. */
export const EVALUATOR_VERSION = "2";
