package main

import (
	"fmt"
	"strings"
	"time"

	"gskim/internal/fakegmail"
)

// measureCommands runs the other commands on a small and a large mailbox. Each
// run takes another thread, and ID stands for it.
func measureCommands(b *bench) {
	commands := []struct{ work, args string }{
		{"`show`, first time", "show ID"},
		{"`show` again", "show ID"},
		{"`show --offline`", "show --offline ID"},
		{"`search`, all cached", "search in:inbox"},
		{"`archive` one thread", "archive ID"},
		{"`undo`", "undo"},
		{"`sync` with nothing new", "sync newer_than:2d"},
	}
	columns, rows := []any{"Work"}, make([][]any, len(commands))
	for _, size := range []int{smallestSize, 20_000} {
		columns = append(columns, fmt.Sprintf("%s messages cached", cell(size)), "Units")
		w := b.world(size)
		w.Output("sync", "in:anywhere")
		w.Gmail.Set(fakegmail.LikeGmail)
		threads := w.Gmail.Threads(inbox)
		for i, command := range commands {
			run := 0
			took, units := b.metered(w, func() time.Duration {
				args := strings.Fields(strings.Replace(command.args, "ID", string(threads[run]), 1))
				run++
				began := time.Now()
				w.Output(args...)
				return time.Since(began)
			})
			rows[i] = append(rows[i], took, units)
		}
	}
	table("Other commands, whole process", columns...)
	for i, command := range commands {
		row(append([]any{command.work}, rows[i]...)...)
	}
}
