package ui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"gskim/ui/help"
	"gskim/ui/keymap"
	"gskim/ui/picker"
)

func (m *model) showHelp() {
	h := help.New(m.opts.Keys, m.place())
	m.open(&modal{view: h.View, input: func(msg tea.Msg) {
		if wheel, ok := msg.(tea.MouseWheelMsg); ok {
			h.Scroll(notches(wheel) * scrollStep)
			return
		}
		switch command, _ := m.opts.Keys.Lookup(keymap.InReader, keyName(msg)); command {
		case keymap.Down:
			h.Scroll(1)
		case keymap.Up:
			h.Scroll(-1)
		case keymap.PageDown:
			h.Scroll(m.height - scrollStep)
		case keymap.PageUp:
			h.Scroll(scrollStep - m.height)
		default:
			m.closeModal()
		}
	}})
}

func (m *model) showPalette() {
	var commands []keymap.Command
	var items []picker.Item
	// What is done to mail comes first, and what anyone has keys for last.
	bindings, order := m.opts.Keys.Bindings(m.place()), []string{"Triage", "Answer", "Read", "Search", "Views", "Select", "Other", "Move"}
	slices.SortStableFunc(bindings, func(a, b keymap.Binding) int { return slices.Index(order, a.Group) - slices.Index(order, b.Group) })
	for _, b := range bindings {
		item := picker.Item{Text: b.Help}
		if tab, ok := b.Command.Tab(); ok {
			if tab <= allTab || tab >= len(m.views) {
				continue
			}
			item.Text = "Go to " + m.views[tab].Name
		}
		if len(b.Keys) > 0 {
			item.Note = keymap.Display(b.Keys[0])
		}
		if b.Command != keymap.Palette {
			commands, items = append(commands, b.Command), append(items, item)
		}
	}
	p := picker.New(picker.Config{Title: "Commands", Width: 52, Hints: pickerHints("run")}, items)
	m.pick(p, func(choice int, _ string) { m.run(commands[choice]) })
}
