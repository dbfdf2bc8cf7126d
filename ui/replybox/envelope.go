package replybox

import (
	"fmt"

	"gskim/search/mail"
	"gskim/ui/theme"
)

const (
	// nameWidth is the room for To, Cc and From.
	nameWidth = 6
	// fixedLines are the title, From and the gap above the text.
	fixedLines = 3
	// textLines is the room to write that recipients do not take.
	textLines = 4
)

// envelope shows who gets the reply, in a box of that height.
func (b *Box) envelope(th theme.Theme, width, height, left, right int) []string {
	var lines []string
	add := func(name string, style theme.Style, texts ...string) {
		for _, text := range texts {
			lines = append(lines, th.Line(width).PadTo(left).Add(th.Muted, name).PadTo(left+nameWidth).Add(style, text).String())
			name = ""
		}
	}
	o := b.Envelope
	if o == nil {
		add("To", th.Muted, "…")
		add("From", th.Muted, "…")
		return lines
	}
	columns, rows := right-left-nameWidth, height-fixedLines-textLines
	// To leaves Cc what it needs, up to half.
	to := addressLines(th, o.To, columns, rows-len(addressLines(th, o.Cc, columns, rows/2)))
	add("To", theme.Plain, to...)
	add("Cc", theme.Plain, addressLines(th, o.Cc, columns, rows-len(to))...)
	add("From", th.Muted, addressLines(th, []mail.Address{o.From}, columns, 1)...)
	return lines
}

// addressLines fits a list into so many rows, or one. Names give way first, and
// then the last addresses, which are counted.
func addressLines(th theme.Theme, list []mail.Address, columns, rows int) []string {
	if len(list) == 0 {
		return nil
	}
	rows = max(rows, 1)
	if whole := th.Wrap(mail.JoinAddresses(list), columns); len(whole) <= rows {
		return whole
	}
	var lines []string
	for len(list) > 0 && len(lines) < rows {
		// ending is what follows a line that holds n addresses.
		ending := func(n int) string {
			switch {
			case n == len(list):
				return ""
			case len(lines) < rows-1:
				return ","
			}
			return fmt.Sprintf(" +%d more", len(list)-n)
		}
		line, n := th.Cut(list[0].Email, columns-len(ending(1))), 1
		for ; n < len(list) && th.Width(line+", "+list[n].Email+ending(n+1)) <= columns; n++ {
			line += ", " + list[n].Email
		}
		lines, list = append(lines, line+ending(n)), list[n:]
	}
	return lines
}
