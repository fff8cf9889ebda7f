/** The rules of the site's Battle of Ships cases, which scripts/bundle.js fills in. */
declare const REFEREE_RULES: import("../page/types.js").RulesSpec;
