// Package cli is gskim's command line, and the one place where the parts are
// wired together.
package cli

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"runtime"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"gskim/internal/config"
	"gskim/ui/theme"
)

// Process is what one run gets from the operating system.
type Process struct {
	// Args does not include the name of the program.
	Args     []string
	Getenv   func(name string) string
	In       io.Reader
	Out, Err io.Writer
}

// Main runs one command and gives its exit code. It stops when ctx ends.
func Main(ctx context.Context, p Process) int {
	a := &app{Process: p, out: bufio.NewWriterSize(resultWriter{p.Out}, 64<<10), status: newStatus(p.Err)}
	a.notify = a.status.say
	a.settings = sync.OnceValues(a.loadSettings)

	err := execute(ctx, a.rootCommand(), p.Args)
	a.status.close()
	err = cmp.Or(err, a.out.Flush())
	return report(ctx, a.status, cmp.Or(err, a.mailboxes.close()))
}

// app is what the commands share. Nothing in it is read or opened until a
// command asks for it, since start-up is most of the time of a quick search.
type app struct {
	Process
	// out takes results. It keeps its first error for Flush, so writes go unchecked.
	out    *bufio.Writer
	status *status
	// notify passes on what the search service wants the user to hear.
	notify    func(string)
	settings  func() (config.Settings, error)
	mailboxes mailboxes

	demo    bool
	account string
}

func (a *app) loadSettings() (config.Settings, error) {
	s, err := config.Load(a.Getenv)
	s.Account = cmp.Or(a.account, s.Account)
	// By convention any value counts, where the colour library wants a true one.
	if a.Getenv("NO_COLOR") != "" {
		s.Theme = theme.Mono
	}
	return s, err
}

// checkAccountFlag keeps an unset shell variable from standing for the default account.
func (a *app) checkAccountFlag(cmd *cobra.Command, _ []string) error {
	if a.account = strings.TrimSpace(a.account); cmd.Flags().Changed("account") && !strings.Contains(a.account, "@") {
		return misuse(cmd, "--account needs a whole address, and got %q. `gskim accounts` lists them", a.account)
	}
	return nil
}

// The headings of the help.
const (
	groupRead   = "read"
	groupChange = "change"
	groupSetUp  = "setup"
)

func (a *app) rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "gskim [QUERY]",
		Short: "Search, read and triage Gmail from the keyboard",
		Long: "gskim searches, reads and triages Gmail from the keyboard.\n" +
			"Without a command it opens the browser, on the inbox or on a Gmail query.",
		Example: "  gskim --demo\n  gskim is:unread has:attachment\n  gskim search from:news older_than:7d --all | gskim archive -",
		Version: fmt.Sprintf("%s (%s, %s/%s)", release(), runtime.Version(), runtime.GOOS, runtime.GOARCH),

		Args:              cobra.ArbitraryArgs,
		Annotations:       takesQuery(),
		PersistentPreRunE: a.checkAccountFlag,
		RunE:              a.browse,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		// Cobra's own value is filled in only when it makes the suggestions.
		SuggestionsMinimumDistance: 2,
	}
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	root.SetIn(a.In)
	root.SetOut(a.out)
	root.SetErr(a.Err)
	root.SetVersionTemplate("gskim {{.Version}}\n")
	root.SetFlagErrorFunc(explainFlagError)

	flags := root.PersistentFlags()
	flags.BoolVar(&a.demo, "demo", false, "use the built-in sample mailbox: no sign-in, nothing kept")
	flags.StringVar(&a.account, "account", "", "use the account with this `address`")
	_ = root.RegisterFlagCompletionFunc("account", a.completeAccount)

	addGroup(root, groupRead, "Read:", a.searchCommand(), a.showCommand(), a.syncCommand(), a.mcpCommand())
	addGroup(root, groupChange, "Change:", append(a.changeCommands(), a.markCommand(), a.labelCommand(), a.undoCommand())...)
	addGroup(root, groupSetUp, "Set up:", a.loginCommand(), a.logoutCommand(), a.accountsCommand(),
		a.doctorCommand(), a.cacheCommand(), a.completionCommand(), a.versionCommand())
	root.SetHelpCommandGroupID(groupSetUp)
	return root
}

func addGroup(root *cobra.Command, id, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: id, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = id
	}
	root.AddCommand(commands...)
}
