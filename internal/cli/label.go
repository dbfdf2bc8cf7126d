package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"gskim/search"
	"gskim/search/mail"
	"gskim/search/query"
)

// unmadeLabel stands in a plan for the labels that are still to be created.
const unmadeLabel mail.LabelID = "Label_unmade"

type labelFlags struct{ add, remove []string }

func (a *app) labelCommand() *cobra.Command {
	var f labelFlags
	cmd := a.changeCommand("label TARGET", "Add and remove labels",
		func(ctx context.Context, service *search.Service, t target) (mail.Action, error) {
			return a.planRelabelling(ctx, service, f, t)
		})
	cmd.Example = "  gskim label --query from:shop.example --yes --add Receipts --remove inbox"
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return f.check(cmd) }
	cmd.Flags().StringArrayVar(&f.add, "add", nil, "add the label with this `name`, and create it if it is new; can be repeated")
	cmd.Flags().StringArrayVar(&f.remove, "remove", nil, "remove the label with this `name`; can be repeated")
	return cmd
}

func (f labelFlags) check(cmd *cobra.Command) error {
	names := slices.Concat(f.add, f.remove)
	if len(names) == 0 {
		return misuse(cmd, "say which labels, with --add NAME or --remove NAME")
	}
	if slices.ContainsFunc(names, func(name string) bool { return strings.TrimSpace(name) == "" }) {
		return misuse(cmd, "a label's name is empty")
	}
	return nil
}

// planRelabelling creates labels last, so that a command which fails or matches
// nothing leaves none behind.
func (a *app) planRelabelling(ctx context.Context, service *search.Service, f labelFlags, t target) (mail.Action, error) {
	change, missing, err := f.lookUp(ctx, service)
	if err != nil {
		return mail.Action{}, err
	}
	if len(missing) > 0 {
		change.Add = change.Add.With(unmadeLabel)
	}
	plan, err := t.plan(ctx, service, change)
	if err != nil || len(plan.Edits) == 0 {
		return plan, err
	}
	var made []mail.LabelID
	for _, name := range missing {
		if t.dryRun {
			a.status.sayf("The label %q would be created", name)
			continue
		}
		label, err := service.CreateLabel(ctx, name)
		if err != nil {
			return mail.Action{}, err
		}
		a.status.sayf("Created the label %q", label.Name)
		made = append(made, label.ID)
	}
	for i, edit := range plan.Edits {
		if edit.Add.Has(unmadeLabel) {
			plan.Edits[i].Add = edit.Add.Without(unmadeLabel).With(made...)
		}
	}
	return plan, nil
}

// lookUp resolves the names by Gmail's labels, or offline by the cached ones.
func (f labelFlags) lookUp(ctx context.Context, service *search.Service) (change mail.Change, missing []string, err error) {
	known, err := service.Labels(ctx)
	if mail.OutOfReach(err) {
		known, _ = service.CachedLabels(ctx)
	} else if err != nil {
		return change, nil, err
	}
	change, missing, invalid := f.resolve(known)
	if err != nil && (errors.Is(invalid, errNoLabel) || len(missing) > 0) {
		return change, nil, err // Gmail may know a label that the cache does not.
	}
	return change, missing, invalid
}

var errNoLabel = errors.New("there is no label")

// resolve gives the change, and the names to add that no label has yet.
func (f labelFlags) resolve(known []mail.Label) (change mail.Change, missing []string, err error) {
	change.Verb = mail.Relabel
	for _, name := range f.remove {
		id, err := findLabel(known, name)
		if err != nil {
			return change, nil, err
		}
		change.Remove = change.Remove.With(id)
	}
	for _, name := range f.add {
		switch id, err := findLabel(known, name); {
		case errors.Is(err, errNoLabel):
			if !slices.ContainsFunc(missing, func(other string) bool { return strings.EqualFold(other, name) }) {
				missing = append(missing, name)
			}
		case err != nil:
			return change, nil, err
		case change.Remove.Has(id):
			return change, nil, mail.ErrInvalid.Errorf("the label %q cannot be both added and removed", name)
		default:
			change.Add = change.Add.With(id)
		}
	}
	return change, missing, nil
}

// findLabel takes a name in any case, an id, or a name as label: spells it.
func findLabel(known []mail.Label, name string) (mail.LabelID, error) {
	name = strings.TrimSpace(name)
	ids := query.NamedLabel{Name: name}.Resolve(known)
	if i := slices.IndexFunc(known, func(l mail.Label) bool { return strings.EqualFold(l.Name, name) || string(l.ID) == name }); i >= 0 {
		ids = []mail.LabelID{known[i].ID}
	}
	switch {
	case len(ids) == 0:
		return "", mail.ErrInvalid.Errorf("%w %q. Check its spelling in Gmail", errNoLabel, name)
	case len(ids) > 1:
		return "", mail.ErrInvalid.Errorf("%q fits several labels. Spell it as Gmail shows it", name)
	case ids[0] == mail.Sent || ids[0] == mail.Draft:
		return "", mail.ErrInvalid.Errorf("only Gmail itself can add or remove the label %s", ids[0])
	}
	return ids[0], nil
}
