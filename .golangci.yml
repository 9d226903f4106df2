version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nolintlint, revive, unconvert, unparam]
  settings:
    # The layers of docs/architecture.md, from the bottom up. Tests may import across them.
    depguard:
      rules:
        base:
          files: ["**/internal/base/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/fewest/fewest/internal/base
          deny: &upwards
            - {pkg: github.com/fewest/fewest, desc: imports run down the layers}
        search:
          files: ["**/internal/search/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/fewest/fewest/internal/search
        library:
          files: ["${base-path}/*.go", "**/internal/solve/**", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - golang.org/x/sys
            - github.com/fewest/fewest/internal/search
            - github.com/fewest/fewest/internal/solve
        puzzle:
          files: ["**/internal/puzzle/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/fewest/fewest/internal/base
            - github.com/fewest/fewest/internal/search
            - github.com/fewest/fewest/internal/solve
          deny: *upwards
        derive:
          files: ["**/internal/task/**", "**/internal/derive/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/fewest/fewest/internal/base
            - github.com/fewest/fewest/internal/search
            - github.com/fewest/fewest/internal/task
            - github.com/fewest/fewest/internal/derive
          deny: *upwards
        rules:
          files: ["**/internal/rules/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/fewest/fewest/internal/task
            - github.com/fewest/fewest/internal/derive
            - github.com/fewest/fewest/internal/base
            - github.com/fewest/fewest/internal/search
            - github.com/fewest/fewest/internal/solve
            - github.com/fewest/fewest/internal/puzzle
            - github.com/fewest/fewest/internal/rules
          deny: *upwards
        graphfile:
          files: ["**/internal/graphfile/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/fewest/fewest/internal/base
            - github.com/fewest/fewest/internal/search
          deny: *upwards
        builtin:
          files: ["**/internal/builtin/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/fewest/fewest/internal/task
            - github.com/fewest/fewest/internal/derive
            - github.com/fewest/fewest/internal/base
            - github.com/fewest/fewest/internal/search
            - github.com/fewest/fewest/internal/solve
            - github.com/fewest/fewest/internal/puzzle
            - github.com/fewest/fewest/internal/graphfile
          deny: *upwards
        catalog:
          files: ["**/internal/catalog/**", "!$test"]
          list-mode: lax
          allow:
            - github.com/fewest/fewest/internal/base
            - github.com/fewest/fewest/internal/search
            - github.com/fewest/fewest/internal/solve
            - github.com/fewest/fewest/internal/puzzle
            - github.com/fewest/fewest/internal/rules
            - github.com/fewest/fewest/internal/graphfile
            - github.com/fewest/fewest/internal/builtin
            - github.com/fewest/fewest/internal/catalog
          deny: *upwards
        puzzles:
          files: ["${base-path}/puzzles/*.go", "!$test"]
          list-mode: strict
          allow:
            - $gostd
            - github.com/fewest/fewest$
            - github.com/fewest/fewest/internal/answer
            - github.com/fewest/fewest/internal/base
            - github.com/fewest/fewest/internal/catalog
            - github.com/fewest/fewest/internal/puzzle
            - github.com/fewest/fewest/internal/search
        answers:
          files: ["**/internal/answer/**", "**/internal/report/**", "**/internal/draw/**", "**/internal/judge/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/fewest/fewest/internal/cli, desc: imports run down the layers}
            - {pkg: github.com/fewest/fewest/internal/web, desc: imports run down the layers}
            - {pkg: github.com/fewest/fewest/puzzles, desc: imports run down the layers}
        engine:
          files: ["!**/internal/solve/**", "!**/internal/search/**", "!**/internal/builtin/**", "!$test"]
          list-mode: lax
          deny:
            - {pkg: github.com/fewest/fewest/internal/search/engine, desc: "only solve starts a search, and builtin to make a table"}
    misspell:
      locale: UK
      mode: restricted
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
