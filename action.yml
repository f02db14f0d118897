name: Skillgauge
description: Rates the agent skills that a pull request changes, and fails if it makes them worse. It needs no server.
branding:
  icon: check-circle
  color: blue

inputs:
  path:
    description: The folder that holds the skills.
    default: .
  base:
    description: The commit to compare with. By default the pull request's base, or the commit before a push.
    default: ""
  preset:
    description: research, standard or regulated. By default, a threshold of 0.6 and no floors.
    default: ""
  min-quality:
    description: The threshold, from 0 to 1. It can raise that of a preset or a deployment.
    default: ""
  baseline:
    description: A file of accepted findings, as `skillgauge rate --update-baseline` writes it.
    default: ""
  deployment:
    description: Take the threshold and floors from this deployment. Without a key, as on a fork's pull request, `preset` applies.
    default: ""
  url:
    description: The address of the server that has the deployment.
    default: ""
  key:
    description: A key for that server.
    default: ""
  comment:
    description: Also keep one comment on the pull request, where the token may write. The job's summary always has the report.
    default: "true"
  token:
    description: The token that writes the comment.
    default: ${{ github.token }}

outputs:
  report:
    description: The path of the report, in Markdown.
    value: ${{ steps.rate.outputs.report }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v6
      with:
        node-version: 22
        package-manager-cache: false
    - id: rate
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh"
      env:
        SKILLS: ${{ inputs.path }}
        BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || github.event.before }}
        PRESET: ${{ inputs.preset }}
        MIN_QUALITY: ${{ inputs.min-quality }}
        BASELINE: ${{ inputs.baseline }}
        DEPLOYMENT: ${{ inputs.deployment }}
        SKILLGAUGE_URL: ${{ inputs.url }}
        SKILLGAUGE_KEY: ${{ inputs.key }}
        COMMENT_ON: ${{ inputs.comment == 'true' && github.event.pull_request.head.repo.full_name == github.repository && github.event.pull_request.number || '' }}
        COMMENT_TOKEN: ${{ inputs.token }}
