# For .github/workflows/profile.yml. Every push to main adds to the history, and every pull request
# is judged against it. Both runners have profdb installed, and the second keeps the database.
name: profile
on:
  push:
    branches: [main]
  pull_request:

jobs:
  measure:
    runs-on: [self-hosted, gpu]
    steps:
      - uses: actions/checkout@v4
      - run: ./run-benchmarks profiles # your own command, which writes into profiles/
      # Here, because only this job knows what was measured.
      - run: profdb stamp profiles --suite raindrop --machine rtx5000
      - uses: actions/upload-artifact@v4
        with:
          name: profiles
          path: profiles

  judge:
    needs: measure
    runs-on: [self-hosted, warehouse]
    env:
      PROFDB_DB: /srv/profdb/profdb.sqlite
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: profiles
          path: ${{ runner.temp }}/profiles
      - run: profdb import "$RUNNER_TEMP/profiles"
      - if: github.event_name == 'pull_request'
        run: profdb gate --baseline main --commit "$GITHUB_SHA" >>"$GITHUB_STEP_SUMMARY"
