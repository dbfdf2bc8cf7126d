package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"gskim/search/mail"
)

const queryAnnotation = "query"

// takesQuery marks a command whose arguments are the words of a query.
func takesQuery() map[string]string { return map[string]string{queryAnnotation: "yes"} }

// queryOf joins the words of a query.
func queryOf(args []string) string {
	words := make([]string, len(args))
	for i, arg := range args {
		words[i] = strings.TrimSpace(arg)
	}
	return strings.Join(words, " ")
}

// lostQuotes reports whether a word such as subject:"board meeting" seems to
// have lost its quotes to the shell. A lone argument is a whole query.
func lostQuotes(args []string) bool {
	return len(args) > 1 && slices.ContainsFunc(args, func(arg string) bool {
		_, rest, spaced := strings.Cut(strings.TrimSpace(arg), " ")
		return spaced && !strings.ContainsAny(rest, `:"“”)}`)
	})
}

func execute(ctx context.Context, root *cobra.Command, args []string) error {
	shielded, err := shieldNegations(root, args)
	if err != nil {
		return err
	}
	if cmd, _, _ := root.Find(shielded); cmd.Annotations[queryAnnotation] != "" {
		args = shielded
	}
	root.SetArgs(append([]string{}, args...)) // Given nil, cobra would read os.Args.
	return root.ExecuteContext(ctx)
}

// shieldNegations puts a space before each word such as -from:x, so that it is
// not read as a flag. The name of a flag with one dash is taken for a slip.
func shieldNegations(root *cobra.Command, args []string) ([]string, error) {
	args = slices.Clone(args)
	for i := 0; i < len(args) && args[i] != "--"; i++ {
		arg := args[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(arg, "-"), "=")
		switch {
		case isTypesetFlag(root, arg):
			return nil, mail.ErrInvalid.Errorf("%s starts with a typeset dash. Type the flag again with two plain ones", arg)
		case strings.HasPrefix(arg, "--"):
			if _, takesValue := findFlag(root, name); takesValue && !hasValue {
				i++
			}
		case strings.HasPrefix(arg, "-") && len(arg) > len("-h"):
			if known, _ := findFlag(root, name); known || name == "help" || name == "version" {
				return nil, mail.ErrInvalid.Errorf("%s needs two dashes: -%[1]s. To leave that word out of a search, put it after --", arg)
			}
			args[i] = " " + arg
		}
	}
	return args, nil
}

// isTypesetFlag spots a flag whose dashes a word processor or web page has replaced.
func isTypesetFlag(root *cobra.Command, arg string) bool {
	name, _, _ := strings.Cut(strings.TrimLeft(arg, "–—−"), "=")
	if strings.HasPrefix(arg, name) {
		return false
	}
	known, _ := findFlag(root, name)
	return known
}

// findFlag looks for a flag on the command and on all below it.
func findFlag(cmd *cobra.Command, name string) (known, takesValue bool) {
	if flag := cmd.Flag(name); flag != nil {
		return true, flag.NoOptDefVal == ""
	}
	for _, sub := range cmd.Commands() {
		if known, takesValue = findFlag(sub, name); known {
			break
		}
	}
	return known, takesValue
}

// once is a string flag that must not be repeated, because dropping one of the
// values would change which mail a command acts on.
type once struct{ value *string }

func (o once) String() string { return *o.value }
func (once) Type() string     { return "string" }

func (o once) Set(text string) error {
	if *o.value != "" {
		return errors.New("it can be given only once")
	}
	*o.value = text
	return nil
}

// misuse is an error in how a command was called.
func misuse(cmd *cobra.Command, format string, args ...any) error {
	return mail.ErrInvalid.Errorf("%w\nSee `%s --help`", fmt.Errorf(format, args...), cmd.CommandPath())
}

// explainFlagError words a value that does not parse without the name of Go's parser.
func explainFlagError(cmd *cobra.Command, err error) error {
	bad, ok := errors.AsType[*strconv.NumError](err)
	if !ok {
		return misuse(cmd, "%w", err)
	}
	want := "a whole number"
	if bad.Func == "ParseBool" {
		want = "true, false or no value"
	}
	return misuse(cmd, "%sit takes %s", strings.TrimSuffix(err.Error(), bad.Error()), want)
}

func noArgs(cmd *cobra.Command, args []string) error {
	if len(args) > 0 {
		return misuse(cmd, "%s takes no argument such as %q", cmd.Name(), args[0])
	}
	return nil
}
