package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"gskim/auth"
	"gskim/internal/config"
	"gskim/search"
	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/ui/theme"
)

// tolerableSkew is far below what would shift a date or spoil a token's expiry.
const tolerableSkew = 2 * time.Minute

func (a *app) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the set-up, and say how to fix what is wrong",
		Long: "Check the configuration, client, token, scopes, API access, clock and cache.\n" +
			"The output holds no address, secret or mail, so it is safe to paste into a bug report.",
		Args: noArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if a.demo {
				return errDemoSignIn()
			}
			s, _ := a.settings() // The first check tells of an error.
			d := doctor{app: a, page: a.newPage(s.Theme)}
			fmt.Fprintln(a.out, "gskim", cmd.Root().Version)
			d.examine(cmd.Context())
			return cmp.Or(cmd.Context().Err(), d.verdict())
		},
	}
}

// doctor runs the checks, and prints each as it ends.
type doctor struct {
	app      *app
	page     page
	failures []error
}

func (d *doctor) examine(ctx context.Context) {
	s, err := d.app.settings()
	if !d.check("config", describeConfig(s), err) {
		d.skip("client", "token", "scopes", "API", "clock", "cache")
		return
	}
	account := d.examineSignIn(s)
	service, _, err := d.app.mailbox(online)
	if err != nil {
		d.check("token", "", err)
		d.skip("scopes", "API", "clock", "cache")
		return
	}
	profile, err := service.Profile(ctx)
	d.examineAccess(s, account, profile, err)
	if address := cmp.Or(account.Address, profile.Address); address != "" {
		d.examineCache(ctx, dirsOf(s, address))
	} else {
		d.skip("cache")
	}
}

func describeConfig(s config.Settings) string {
	file := s.Paths.File
	if _, err := os.Stat(file); err != nil {
		file = "defaults, as there is no " + file
	}
	return fmt.Sprintf("%s; quota %d; endpoint %s", file, s.Quota, s.Endpoint)
}

// examineSignIn checks the client, and gives as much of the account as is known.
func (d *doctor) examineSignIn(s config.Settings) auth.Account {
	store := d.app.signIns(s)
	if s.AccessToken != "" {
		d.check("client", "none needed with GSKIM_ACCESS_TOKEN", nil)
		owner, _ := store.Owner(s.AccessToken)
		return auth.Account{Address: owner}
	}
	_, remembered, err := store.Client()
	if err == nil && !remembered {
		err = mail.ErrSignIn.Errorf("no OAuth client yet. `gskim login --help` says how to make one")
	}
	d.check("client", "a Desktop client is remembered", err)
	account, _ := store.Account(s.Account) // The token check tells of an error.
	return account
}

// examineAccess shares out what one call to Gmail has shown.
func (d *doctor) examineAccess(s config.Settings, account auth.Account, profile search.Profile, err error) {
	switch {
	case errors.Is(err, mail.ErrSignIn):
		d.check("token", "", err)
		d.skip("scopes", "API", "clock")
		return
	case mail.OutOfReach(err):
		d.skip("token")
	default:
		d.examineToken(s, account)
	}
	switch {
	case s.AccessToken != "":
		d.skip("scopes")
	case account.ReadOnly:
		d.check("scopes", "gmail.readonly; `gskim login` without --read-only allows changes", nil)
	default:
		d.check("scopes", "gmail.modify", nil)
	}
	if !d.check("API", "Gmail answers", err) || profile.ServerTime.IsZero() {
		d.skip("clock")
		return
	}
	if skew := time.Since(profile.ServerTime).Abs(); skew > tolerableSkew {
		err = fmt.Errorf("it differs from Google's by %v. Turn on automatic time in your system's settings", skew.Round(time.Second))
	}
	d.check("clock", "agrees with Google's", err)
}

func (d *doctor) examineToken(s config.Settings, account auth.Account) {
	if s.AccessToken != "" {
		d.check("token", "GSKIM_ACCESS_TOKEN works", nil)
		return
	}
	var err error
	place, path := "the keyring", d.app.signIns(s).Path()
	if !account.InKeyring {
		place = "a private file"
		if info, _ := os.Stat(path); info != nil && info.Mode()&0o077 != 0 && runtime.GOOS != "windows" {
			err = fmt.Errorf("other users can read it. Run `chmod 600 %s`", path)
		}
	}
	finding := "works, from " + place + "; signed in " + humanize.Time(account.SignedIn)
	if time.Since(account.SignedIn) < auth.TestingLifetime {
		finding += " (an app in Testing must sign in every 7 days)"
	}
	d.check("token", finding, err)
}

func (d *doctor) examineCache(ctx context.Context, dirs search.Dirs) {
	usage, err := search.Inspect(ctx, dirs)
	if err == nil {
		err = cmp.Or(search.Check(ctx, dirs), checkWritable(dirs.Cache), checkWritable(dirs.State))
	}
	size := humanize.Bytes(uint64(usage.CacheBytes + usage.StateBytes))
	d.check("cache", fmt.Sprintf("sound; %s; %s; %s", cachedMail(usage), unsent(usage), size), err)
}

func checkWritable(dir string) error {
	err := os.MkdirAll(dir, 0o700)
	var probe *os.File
	if err == nil {
		probe, err = os.CreateTemp(dir, "doctor-")
	}
	if err == nil {
		_, err = probe.Write(make([]byte, 4096))
		err = cmp.Or(err, probe.Close(), os.Remove(probe.Name()))
	}
	if err != nil {
		return fmt.Errorf("%w. Make room or allow writing there, or set GSKIM_HOME to another folder", err)
	}
	return nil
}

// check prints the finding, or else the error, which names its own fix.
func (d *doctor) check(name, finding string, err error) (passed bool) {
	if err != nil {
		d.failures = append(d.failures, err)
		d.print(d.page.theme.Warning+theme.Bold, "FAIL", name, err.Error())
		return false
	}
	d.print(d.page.theme.Accent, "ok", name, finding)
	return true
}

func (d *doctor) skip(names ...string) {
	for _, name := range names {
		d.print(d.page.theme.Muted, "--", name, "not checked")
	}
}

func (d *doctor) print(style theme.Style, outcome, name, text string) {
	const textColumn = 14
	head := style.Render(fmt.Sprintf("%-6s", outcome)) + fmt.Sprintf("%-8s", name)
	for paragraph := range strings.Lines(text) {
		for _, line := range wrap(d.page.theme, d.anonymise(mailtext.Line(paragraph)), d.page.width-textColumn) {
			fmt.Fprintln(d.page, head+line)
			head = strings.Repeat(" ", textColumn)
		}
	}
	_ = d.app.out.Flush() // Main reports the error.
}

// anonymise takes out the user's name, addresses and Cloud project.
func (d *doctor) anonymise(text string) string {
	for _, place := range [][2]string{{"GSKIM_HOME", "$GSKIM_HOME"}, {"HOME", "~"}, {"USERPROFILE", "~"}} {
		if dir := strings.TrimRight(d.app.Getenv(place[0]), `/\`); len(dir) > len("./") {
			text = strings.ReplaceAll(text, dir, place[1])
		}
	}
	text = regexp.MustCompile(`[^\s/\\"`+"`"+`]+@[\pL\pN.-]*[\pL\pN]`).ReplaceAllString(text, "ADDRESS")
	return regexp.MustCompile(`\?project=[\w-]+|project(_number:| )\d+`).ReplaceAllStringFunc(text, func(found string) string {
		if found[0] == '?' {
			return "" // The Console then shows the project that is open.
		}
		return "project"
	})
}

// verdict has the exit code of the first failure.
func (d *doctor) verdict() error {
	if len(d.failures) == 0 {
		return nil
	}
	kind, _ := errors.AsType[mail.Kind](d.failures[0])
	return kind.Errorf("%s failed", mail.Count(len(d.failures), "check"))
}
