package ui

import (
	"context"
	"slices"

	"gskim/search/mail"
	"gskim/search/query"
	"gskim/ui/picker"
)

const labelPickerWidth = 48

func (m *model) userLabels() []mail.Label {
	return slices.DeleteFunc(slices.Clone(m.account.Labels), func(l mail.Label) bool { return !l.ID.UserMade() })
}

func (m *model) pickLabelToShow() {
	labels := append(m.userLabels(),
		mail.Label{ID: mail.Important, Name: "Important"}, mail.Label{ID: mail.Draft, Name: "Drafts"},
		mail.Label{ID: mail.Spam, Name: "Spam"}, mail.Label{ID: mail.Trash, Name: "Trash"})
	items := make([]picker.Item, len(labels))
	for i, l := range labels {
		items[i].Text = l.Name
	}
	p := picker.New(picker.Config{Title: "Go to a label", Width: labelPickerWidth, Hints: pickerHints("go")}, items)
	m.pick(p, func(choice int, _ string) { m.showQuery(query.ForLabel(labels[choice])) })
}

// pickLabelToApply adds a label, or takes off one that every target has. A move
// also leaves the inbox and any label that the search asks for.
func (m *model) pickLabelToApply(move bool) {
	threads := m.targets()
	if len(threads) == 0 || !m.mayChange() {
		return
	}
	labels := m.userLabels()
	config := picker.Config{Title: "Label", Width: labelPickerWidth, Hints: pickerHints("add or remove"), Create: "Create", Empty: "Type a name to create a label"}
	if move {
		config.Title, config.Hints = "Move to", pickerHints("move")
	}
	var viewed mail.LabelSet
	items := make([]picker.Item, len(labels))
	for i, l := range labels {
		items[i].Text = l.Name
		if allHave(threads, l.ID) {
			items[i].Mark = "✓"
		}
		if m.view.list.Query().JudgeEdit(mail.Edit{Remove: mail.LabelSet{l.ID}}, labels) == query.No {
			viewed = viewed.With(l.ID)
		}
	}
	apply := func(id mail.LabelID) {
		c := mail.Change{Verb: mail.Relabel, Add: mail.LabelSet{id}}
		if move {
			c.Verb, c.Remove = mail.Move, viewed
		} else if allHave(threads, id) {
			c.Add, c.Remove = nil, c.Add
		}
		m.triageThreads(c, threads)
	}
	p := picker.New(config, items)
	m.pick(p, func(choice int, _ string) {
		if choice == picker.Typed {
			m.createLabel(p.Typed(), apply)
		} else {
			apply(labels[choice].ID)
		}
	})
}

func (m *model) createLabel(name string, then func(mail.LabelID)) {
	box := m.mail
	create := func(ctx context.Context) (mail.Label, error) { return box.CreateLabel(ctx, name) }
	ask(m, m.wait("New label", "Creating “"+name+"” in Gmail…"), create, func(l mail.Label, err error) {
		m.closeModal()
		if m.reached(err); err != nil {
			m.warn("No label was created. " + sentence(err))
			return
		}
		m.labelling.stop()
		if !slices.Contains(m.account.Labels, l) {
			m.setLabels(append(slices.Clone(m.account.Labels), l))
		}
		then(l.ID)
	})
}
