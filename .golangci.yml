version: "2"

run:
  allow-serial-runners: true
  build-tags: [e2e, stress, wine]

linters:
  default: standard # errcheck, govet, ineffassign, staticcheck, unused
  enable:
    - bidichk
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errname
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nolintlint
    - reassign
    - revive
    - testifylint
    - unconvert
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    # Each folder of internal/ imports only the folders below it here. A test in internal/test/layout
    # checks that no folder is left out, and what each hook links in the end.
    depguard:
      rules:
        folder-ui:
          files: ["**/internal/ui/**", "!$test"]
          list-mode: lax
          deny: &up [{pkg: ringi/, desc: a folder imports only the folders below it}]
          allow: [ringi/internal/ui, ringi/internal/convert, ringi/internal/learning, ringi/internal/review,
            ringi/internal/check, ringi/internal/team, ringi/internal/knowledge, ringi/internal/guard,
            ringi/internal/notes, ringi/internal/agents, ringi/internal/approval, ringi/internal/item,
            ringi/internal/host, ringi/internal/rule, ringi/internal/base]
        folder-convert:
          files: ["**/internal/convert/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/convert, ringi/internal/learning, ringi/internal/review, ringi/internal/check,
            ringi/internal/team, ringi/internal/knowledge, ringi/internal/guard, ringi/internal/notes,
            ringi/internal/agents, ringi/internal/approval, ringi/internal/item, ringi/internal/host,
            ringi/internal/rule, ringi/internal/base]
        folder-learning:
          files: ["**/internal/learning/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/learning, ringi/internal/review, ringi/internal/check, ringi/internal/team,
            ringi/internal/knowledge, ringi/internal/guard, ringi/internal/notes, ringi/internal/agents,
            ringi/internal/approval, ringi/internal/item, ringi/internal/host, ringi/internal/rule,
            ringi/internal/base]
        folder-review:
          files: ["**/internal/review/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/review, ringi/internal/check, ringi/internal/team, ringi/internal/knowledge,
            ringi/internal/guard, ringi/internal/notes, ringi/internal/agents, ringi/internal/approval,
            ringi/internal/item, ringi/internal/host, ringi/internal/rule, ringi/internal/base]
        folder-check:
          files: ["**/internal/check/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/check, ringi/internal/team, ringi/internal/knowledge, ringi/internal/guard,
            ringi/internal/notes, ringi/internal/agents, ringi/internal/approval, ringi/internal/item,
            ringi/internal/host, ringi/internal/rule, ringi/internal/base]
        folder-team:
          files: ["**/internal/team/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/team, ringi/internal/knowledge, ringi/internal/guard, ringi/internal/notes,
            ringi/internal/agents, ringi/internal/approval, ringi/internal/item, ringi/internal/host,
            ringi/internal/rule, ringi/internal/base]
        folder-knowledge:
          files: ["**/internal/knowledge/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/knowledge, ringi/internal/guard, ringi/internal/notes, ringi/internal/agents,
            ringi/internal/approval, ringi/internal/item, ringi/internal/host, ringi/internal/rule,
            ringi/internal/base]
        folder-guard:
          files: ["**/internal/guard/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/guard, ringi/internal/notes, ringi/internal/agents, ringi/internal/approval,
            ringi/internal/item, ringi/internal/host, ringi/internal/rule, ringi/internal/base]
        folder-notes:
          files: ["**/internal/notes/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/notes, ringi/internal/agents, ringi/internal/approval, ringi/internal/item,
            ringi/internal/host, ringi/internal/rule, ringi/internal/base]
        folder-agents:
          files: ["**/internal/agents/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/agents, ringi/internal/approval, ringi/internal/item, ringi/internal/host,
            ringi/internal/rule, ringi/internal/base]
        folder-approval:
          files: ["**/internal/approval/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/approval, ringi/internal/item, ringi/internal/host, ringi/internal/rule,
            ringi/internal/base]
        folder-item:
          files: ["**/internal/item/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/item, ringi/internal/host, ringi/internal/rule, ringi/internal/base]
        folder-host:
          files: ["**/internal/host/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/host, ringi/internal/rule, ringi/internal/base]
        folder-rule:
          files: ["**/internal/rule/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/rule, ringi/internal/base]
        folder-base:
          files: ["**/internal/base/**", "!$test"]
          list-mode: lax
          deny: *up
          allow: [ringi/internal/base]
        hooks:
          files: ["**/hooks/*/*.go"]
          deny: [{pkg: ringi/internal/ui, desc: only the ringi program has a user interface}]
        no-test-support-in-programs:
          files: ["**/{hooks,internal}/**", "!**/internal/test/**", "!$test"]
          deny:
            - {pkg: ringi/internal/test, desc: that is for tests}
            - {pkg: github.com/stretchr/testify, desc: that is for tests}
        heavy-libraries:
          files: ["**/{hooks,internal}/**", "!**/internal/{ui,test}/**", "!$test"]
          deny:
            - {pkg: net/http, desc: a hook would pay for it at every start; keep it in ui}
            - {pkg: github.com/spf13/cobra, desc: a hook would pay for it at every start; keep it in ui}
            - {pkg: github.com/modelcontextprotocol, desc: a hook would pay for it at every start; keep it in ui}
            - {pkg: golang.org/x/crypto/ssh, desc: a hook would pay for it at every start; keep it in ui}
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    revive:
      rules:
        - name: context-as-argument
        - name: early-return
        - name: error-return
        - name: exported
          arguments: [disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unreachable-code
        - name: unused-parameter
        - name: var-naming
  exclusions:
    presets: [std-error-handling]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [ringi]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
