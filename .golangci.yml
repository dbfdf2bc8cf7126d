version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gochecknoinits
    - gocritic
    - misspell
    - modernize
    - nilerr
    - revive
    - rowserrcheck
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    errcheck:
      exclude-functions:
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln
    misspell:
      ignore-rules: [labelled, cancelled]
    # Imports run one way: cli, then ui and mcpserver, then search, then mail.
    depguard:
      rules:
        mail-is-the-base:
          files: ["**/search/mail/*.go", "!$test"]
          allow: [$gostd]
        search-knows-no-interface:
          files: ["**/search/**", "**/auth/**", "!$test"]
          deny:
            - { pkg: gskim/ui, desc: the service knows no interface }
            - { pkg: gskim/internal, desc: the service knows no interface or wiring }
            - { pkg: charm.land, desc: the service knows no terminal }
        interfaces-declare-what-they-need:
          files: ["**/ui/**", "**/internal/mcpserver/**", "**/internal/schema/**", "!$test"]
          deny:
            - { pkg: gskim/search$, desc: declare a small interface instead }
            - { pkg: gskim/auth, desc: sign-in is handed in by cli }
            - { pkg: gskim/internal/cli, desc: cli is the top }
            - { pkg: gskim/internal/config, desc: settings are handed in by cli }
        one-gmail-client:
          files: ["$all", "!**/search/internal/gmailapi/**", "!**/internal/fakegmail/**", "!$test"]
          deny:
            - { pkg: google.golang.org/api, desc: only gmailapi talks to Gmail }
        one-home-for-sql:
          files: ["$all", "!**/search/internal/store/**", "!$test"]
          deny:
            - { pkg: database/sql, desc: only store holds SQL }
            - { pkg: modernc.org/sqlite, desc: only store holds SQL }

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
