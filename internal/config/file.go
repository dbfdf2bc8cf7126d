package config

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"gskim/search/mail"
	"gskim/search/mailtext"
	"gskim/search/query"
	"gskim/ui/theme"
)

const (
	maxFileSize = 256 << 10
	// fileVersion is also the version of a file that names none.
	fileVersion = 1
)

// file is the configuration file as it is written.
type file struct {
	Version     int                `toml:"version"`
	Account     string             `toml:"account"`
	Quota       units              `toml:"quota"`
	Theme       string             `toml:"theme"`
	DateFormat  string             `toml:"date_format"`
	DownloadDir string             `toml:"download_dir"`
	Views       []View             `toml:"views"`
	Keys        map[string]keyList `toml:"keys"`
}

const knownKeys = "version, account, quota, theme, date_format, download_dir, [[views]] with name and query, and [keys]"

// units is a quota, with an error that says how to write one.
type units int

// UnmarshalTOML implements toml.Unmarshaler.
func (u *units) UnmarshalTOML(value any) error {
	number, ok := value.(int64)
	if !ok || number < 0 {
		return errors.New(quotaRule + ", without quotes")
	}
	*u = units(number)
	return nil
}

// keyList is one key or a list of them.
type keyList []string

// UnmarshalTOML implements toml.Unmarshaler.
func (l *keyList) UnmarshalTOML(value any) error {
	items, isList := value.([]any)
	if !isList {
		items = []any{value}
	}
	for _, item := range items {
		key, ok := item.(string)
		if !ok {
			return errors.New(`use a key in quotes, such as "e", or a list, such as ["e", "ctrl+e"]`)
		}
		*l = append(*l, key)
	}
	return nil
}

func (s *Settings) readFile() error {
	source, err := os.Open(s.Paths.File)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if errors.Is(err, syscall.ENOTDIR) && s.Paths.OwnHome {
		return mail.ErrInvalid.Errorf("GSKIM_HOME must be a folder, and %s is not one", filepath.Dir(s.Paths.File))
	}
	if err != nil {
		return mail.ErrInvalid.Errorf("cannot read the configuration: %w", err)
	}
	defer func() { _ = source.Close() }()
	if err := s.decode(source); err != nil {
		return mail.ErrInvalid.Errorf("%s: %s", s.Paths.File, strings.TrimPrefix(err.Error(), "toml: "))
	}
	return nil
}

func (s *Settings) decode(source io.Reader) error {
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(source, unicode.BOMOverride(transform.Nop)), maxFileSize+1))
	if err != nil {
		return err
	}
	if len(text) > maxFileSize {
		return fmt.Errorf("the file is over the limit of %d KB", maxFileSize>>10)
	}
	// Text that was copied from a web page has no-break spaces, which TOML refuses and nobody can see.
	content := strings.ReplaceAll(string(text), "\u00a0", " ")
	if err := checkVersion(content); err != nil {
		return err
	}
	f := file{Quota: units(s.Quota)}
	meta, err := toml.Decode(content, &f)
	// In double quotes the backslashes of a Windows path are escapes, and some of them are valid.
	if syntax, ok := errors.AsType[toml.ParseError](err); ok && syntax.LastKey == "download_dir" {
		return fmt.Errorf("%w. %s", err, pathRule)
	}
	if meta.Type("views") == "Hash" {
		return errors.New("views: start each view with [[views]], in double brackets, and give it a name and a query")
	}
	if err != nil {
		return err
	}
	if unknown := meta.Undecoded(); len(unknown) > 0 {
		return fmt.Errorf("unknown key %q. The keys are %s; plain keys go above the first [section]", unknown[0].String(), knownKeys)
	}
	// The decoder passes over a value that cannot fill a map.
	if kind := meta.Type("keys"); kind != "" && kind != "Hash" {
		return errors.New(`keys: write a [keys] section with lines such as archive = "e"`)
	}
	return s.apply(f)
}

// checkVersion comes first, since the other keys of a newer format may look like mistakes.
func checkVersion(content string) error {
	var head struct{ Version int }
	if _, err := toml.Decode(content, &head); err == nil && head.Version > fileVersion {
		return fmt.Errorf("version %d is for a newer gskim, and this one reads version %d. Upgrade gskim", head.Version, fileVersion)
	}
	return nil
}

const pathRule = `Use a full path in single quotes, such as '~/Mail' or 'C:\Users\me\Mail'`

func (s *Settings) apply(f file) (err error) {
	s.Account, s.Quota, s.DateFormat, s.Views = strings.TrimSpace(f.Account), int(f.Quota), f.DateFormat, f.Views
	if s.Account != "" && !strings.Contains(s.Account, "@") {
		return fmt.Errorf("account is %q: use an address that `gskim accounts` lists", s.Account)
	}
	if s.Theme, err = theme.ParseMode(strings.ToLower(strings.TrimSpace(f.Theme))); err != nil {
		return fmt.Errorf("theme: %w", err)
	}
	if !validLayout(s.DateFormat) {
		return fmt.Errorf(`date_format is %q: write how Monday 2 January 2006, 15:04 should look, such as "2006-01-02 15:04" or "2 Jan"`, s.DateFormat)
	}
	if dir := f.DownloadDir; dir != "" {
		s.Downloads, err = absolute(dir)
		if err != nil || !printable(dir) || !filepath.IsAbs(dir) && !inHome(dir) {
			return fmt.Errorf("download_dir is %q. %s", dir, pathRule)
		}
	}
	if err := checkViews(s.Views); err != nil {
		return err
	}
	return s.applyKeys(f.Keys)
}

func (s *Settings) applyKeys(keys map[string]keyList) error {
	if len(keys) == 0 {
		return nil
	}
	s.Keys = make(map[string][]string, len(keys))
	for command, list := range keys {
		s.Keys[command] = list
	}
	if _, err := s.Keymap(); err != nil {
		return fmt.Errorf("[keys]: %w", err)
	}
	return nil
}

// validLayout accepts a layout that shows dates as it is written. That catches
// "%d.%m.%Y", "YYYY-MM-DD" and "2027-12-31", which Go would all take.
func validLayout(layout string) bool {
	if layout == "" {
		return true
	}
	sample := time.Date(2019, time.November, 23, 21, 38, 47, 0, time.UTC)
	shown := sample.Format(layout)
	read, err := time.Parse(layout, shown)
	// "dd.MM.2006" and "1 Jan" show a year or a month, and no day.
	dayless := read.Day() != sample.Day() && (read.Year() == sample.Year() || read.Month() == sample.Month())
	return err == nil && !dayless && shown != layout && printable(layout) && !strings.Contains(layout, "%")
}

// printable reports whether nothing but spacing would be taken out of the text for display.
func printable(text string) bool {
	return strings.ReplaceAll(mailtext.Line(text), " ", "") == strings.ReplaceAll(text, " ", "")
}

func checkViews(views []View) error {
	for i, view := range views {
		switch {
		case strings.TrimSpace(view.Name) == "" || !printable(view.Name):
			return fmt.Errorf("[[views]] number %d needs a name of plain text on one line", i+1)
		case slices.ContainsFunc(views[:i], func(earlier View) bool { return strings.EqualFold(earlier.Name, view.Name) }):
			return fmt.Errorf("[[views]] has two with the name %q", view.Name)
		case strings.TrimSpace(view.Query) == "":
			return fmt.Errorf(`[[views]] %q needs a query, such as "label:receipts"`, view.Name)
		}
		if _, err := query.Parse(view.Query, time.Now()); err != nil {
			return fmt.Errorf("[[views]] %q, query: %w", view.Name, err)
		}
	}
	return nil
}
