# For .gitlab-ci.yml. Every pipeline of the default branch adds to the history, and every merge
# request is judged against it. Both runners have profdb installed, and the second keeps the database.
stages: [measure, judge]

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"
    - if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH

measure:
  stage: measure
  tags: [gpu]
  script:
    - ./run-benchmarks profiles # your own command, which writes into profiles/
    # Here, because only this job knows what was measured.
    - profdb stamp profiles --suite raindrop --machine rtx5000
  artifacts:
    paths: [profiles]

judge:
  stage: judge
  tags: [warehouse]
  variables:
    PROFDB_DB: /srv/profdb/profdb.sqlite
  script:
    - profdb import profiles
    - |
      if [ "$CI_PIPELINE_SOURCE" = merge_request_event ]; then
        profdb gate --baseline "$CI_DEFAULT_BRANCH" --commit "$CI_COMMIT_SHA" --junit gate.xml
      fi
  artifacts:
    when: always
    reports:
      junit: gate.xml
