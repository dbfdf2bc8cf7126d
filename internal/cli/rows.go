package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"gskim/internal/config"
	"gskim/search"
	"gskim/search/mail"
	"gskim/search/query"
	"gskim/ui/listing"
	"gskim/ui/theme"
	"gskim/ui/threadlist"
)

// printTabbed prints threads for other programs to read.
func (a *app) printTabbed(threads []mail.Thread) {
	for _, thread := range threads {
		lead := listing.Lead(thread)
		var labels []string
		for _, id := range thread.Labels() {
			labels = append(labels, string(id))
		}
		fmt.Fprintln(a.out, strings.Join([]string{
			string(thread.ID), lead.Time.Local().Format(time.RFC3339), lead.From.Email, thread.Subject(),
			strconv.Itoa(len(thread.Messages)), strings.Join(labels, ","), lead.Snippet,
		}, "\t"))
	}
}

// printTable prints the browser's own rows, each behind its thread's id.
func (a *app) printTable(ctx context.Context, service *search.Service, s config.Settings, text string, threads []mail.Thread) {
	const idWidth, narrowest = 16, 30
	// The search has succeeded, and a row can do without any of these.
	address, _ := service.Account(ctx)
	labels, _ := service.CachedLabels(ctx)
	parsed, _ := query.Parse(text, time.Now())

	p := a.newPage(s.Theme)
	p.theme.Cursor = theme.Plain
	list := listing.New(text, parsed)
	list.Merge(listing.Answer{Page: mail.Page{Threads: threads}, Source: listing.Live, Labels: labels})
	rows := new(threadlist.Pane).View(threadlist.Props{
		List: list, Account: &listing.Account{Address: address, Labels: labels},
		Theme: p.theme, Dates: theme.Dates{Now: time.Now(), Layout: s.DateFormat},
		Width: max(p.width-idWidth+1, narrowest), Rows: mail.MaxPageSize,
	})
	for i, row := range rows {
		id := fmt.Sprintf("%-*s", idWidth, list.Threads()[i].ID)
		// A row's first column is the browser's cursor.
		fmt.Fprintln(p, p.theme.Muted.Render(id)+ansi.TruncateLeft(row, 1, ""))
	}
}
