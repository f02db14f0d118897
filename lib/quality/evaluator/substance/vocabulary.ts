import { tokenize } from "@/lib/search/tokenize";

const stems = (text: string): ReadonlySet<string> => new Set(tokenize(text));

/** Words that praise a thing, or stand in for the detail that a sentence should have given. */
export const FILLER = stems(`accurate actionable adequate advanced applicable appropriate appropriately best better
  careful carefully clear clearly common complete comprehensive correct correctly cutting deep detailed effective
  effectively efficient efficiently effortless empower enhance enterprise essential excellence excellent exceptional
  expert expertise good great helpful holistic ideal important industry innovative insight intelligent leverage
  meaningful modern necessary optimal powerful practice professional proper properly proven quality relevant reliable
  revolutionary robust scalable seamless seamlessly sensible smooth sophisticated specific streamline successful
  successfully suitable superior systematic systematically tailored thorough thoroughly ultimate unlock unmatched
  useful valuable various world`);

/** Words that fit the instructions for any job at all, and so tell an agent nothing about this one. */
const GENERIC = stems(`ability able accept access accordingly achieve across act action activate actual adapt add
  additional address adhere adjust advice advise agent ai align allow along analysis analyze answer application apply
  approach area artifact ask aspect assess assessment assist assistance assistant assumption attention automate
  automated automatically automation available avoid aware back background base based basic begin benefit bring broad bug
  build business capability care case category cause challenge change check checklist choice choose clarify clarity
  claude clean code collaborate collect combine come communicate communication community compare completion complex
  compliance component concept concern concise conclusion conduct confidence configuration configure confirm consider
  consideration consistency consistent constraint consult contain content context continue continuous convention core
  cover coverage create critical current custom customize data decide decision define deliver deliverable demonstrate
  depend dependency describe description design desired detail determine develop developer development different
  discuss document documentation domain easy edge effort element enable end engineer ensure environment error establish
  evaluate everything example execute execution exist expect expectation experience explain explanation explore factor
  fail failure familiarity fast feature feedback field file final finally find finding finish first fit fix focus follow
  format forum framework full function functionality fundamental future gather general generate generation go goal
  guidance guide guideline handle high identify impact implement implementation improve improvement include indicator
  info information initial input install installation instruction integrate integration intent involve issue item
  iterate iteration job keep key kind know knowledge large latest learn level leading library like limitation list look
  main maintain maintainability manage management manner matter maximize measure meet mention method methodology metric
  minimize monitor multiple new next note objective obtain offer official ongoing open operation opportunity optimization
  optimize option optional organization organize outcome outline output overall overview parameter part pattern perform
  performance permission phase place plan platform plugin point possible potential practical prepare prerequisite present
  primary principle prioritize priority problem procedure proceed process produce product production progress project
  provide purpose question quick quickly range reach read ready real reason receive recommend recommendation refer
  reference refine regular related remain report request require requirement research resolution resolve resource respond
  response result return review right risk role run satisfy say scenario scope section secure security see select
  service set setting setup share show simple situation size skill software solid solution solve source specialist
  specialize specify stakeholder standard start state status stay step strategy strong structure success suggest
  suggestion summarize summary support system take target task team technical technique technology template test think
  time tip tool topic track trigger troubleshoot type typical understand update usage user utilize validate validation
  value verification verify well whole wide work workflow write wrong year one two three four five six seven eight nine ten
  def const var class self true false null print console pass todo import async await main placeholder`);

/** Whether a search term belongs to some subject. A number alone does not. */
export function isSubjectWord(term: string): boolean {
  return !GENERIC.has(term) && !FILLER.has(term) && !/^\d/.test(term);
}
