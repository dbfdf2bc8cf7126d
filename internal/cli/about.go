package cli

import (
	"fmt"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is set for a release: -ldflags "-X gskim/internal/cli.version=v1.2.3".
var version string

// release falls back on what the Go tool recorded: the module's tag, or a
// pseudo-version that names the commit.
func release() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func (a *app) versionCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "version",
		Short: "Print the version",
		Args:  noArgs,
		Run:   func(cmd *cobra.Command, _ []string) { fmt.Fprintln(a.out, "gskim", cmd.Root().Version) },
	}
}

// completionCommand replaces cobra's, which exits with 0 for an unknown shell.
func (a *app) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use:       "completion bash|zsh|fish|powershell",
		Short:     "Print a script that completes commands and flags in a shell",
		Example:   "  source <(gskim completion bash)\n  gskim completion fish > ~/.config/fish/completions/gskim.fish",
		ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		Args:      cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			switch root := cmd.Root(); queryOf(args) {
			case "bash":
				return root.GenBashCompletionV2(a.out, true)
			case "zsh":
				return root.GenZshCompletion(a.out)
			case "fish":
				return root.GenFishCompletion(a.out, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(a.out)
			}
			return misuse(cmd, "name one shell: bash, zsh, fish or powershell")
		},
	}
}
