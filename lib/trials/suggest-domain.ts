import { stemmer } from "stemmer";

const VOCABULARY = {
  "Security & compliance":
    "security vulnerability threat compliance audit gdpr hipaa soc2 iso27001 pci owasp authentication auth oauth encryption secrets pentest privacy cve malware regulatory",
  "Media & documents":
    "pdf docx xlsx pptx spreadsheet slides presentation image video audio speech ocr ffmpeg gif photo transcribe excel powerpoint diagram",
  "Testing & code quality":
    "test unit tdd coverage lint refactor debug playwright pytest jest mock flaky e2e xunit mstest bug assertion",
  "Cloud & operations":
    "deploy kubernetes k8s gke docker terraform aws azure gcp cloud infrastructure ci helm incident observability logging latency rollback devops cluster sre prometheus runbook",
  "Data & databases":
    "sql database postgres postgresql mysql mongodb etl warehouse dbt spark csv pandas analytics dataset dataframe query redis statistics",
  "AI & machine learning":
    "llm rag embedding prompt pytorch tensorflow neural inference mcp openai langchain ml transformer finetune reinforcement",
  "Web & mobile":
    "react frontend css html ui ux tailwind vue angular nextjs accessibility ios android swift swiftui uikit mobile browser responsive blazor maui flutter",
  "Backend & languages":
    "api backend rest graphql grpc microservice dotnet csharp java spring rust golang python typescript msbuild nuget compiler sdk async",
  "Science & research":
    "scientific protein genomics molecular chemistry biology clinical physics quantum bioinformatics gene drug literature laboratory simulation academic",
  "Business & marketing":
    "marketing seo sales pricing campaign brand copywriting conversion customer finance financial revenue growth ads startup investor churn",
  "Planning & writing":
    "plan roadmap brainstorm documentation readme writing specification prd meeting jira sprint changelog commit git requirements",
} as const;

export const DOMAINS = Object.keys(VOCABULARY);

const NAME_WEIGHT = 3;
const MIN_SCORE = 2;

function stemsOf(text: string): Set<string> {
  return new Set((text.toLowerCase().match(/[a-z0-9]+/g) ?? []).map((word) => stemmer(word)));
}

const STEMS = Object.entries(VOCABULARY).map(([domain, words]) => ({ domain, stems: [...stemsOf(words)] }));

/** The domain whose vocabulary a skill's name and description use most; null where the text says too little. */
export function suggestDomain(name: string, description: string): string | null {
  const [inName, inDescription] = [stemsOf(name), stemsOf(description)];
  const scored = STEMS.map(({ domain, stems }) => ({
    domain,
    score: stems.reduce(
      (sum, stem) => sum + NAME_WEIGHT * Number(inName.has(stem)) + Number(inDescription.has(stem)),
      0,
    ),
  }));
  const [best] = scored.sort((a, b) => b.score - a.score);
  return best && best.score >= MIN_SCORE ? best.domain : null;
}
