package main

import (
	"bufio"
	"bytes"
	"fmt"
	"time"

	"gskim/internal/fakegmail"
)

// measureMCP writes the protocol by hand, so that no client's time is counted.
func measureMCP(b *bench) {
	w := b.world(liveMessages)
	b.likeGmail(w)
	server := w.Command("mcp")
	in, err := server.StdinPipe()
	b.check(err)
	out, err := server.StdoutPipe()
	b.check(err)
	b.check(server.Start())
	replies, id := bufio.NewReader(out), 0
	call := func(method, params, want string) time.Duration {
		id++
		began := time.Now()
		fmt.Fprintf(in, `{"jsonrpc":"2.0","id":%d,"method":%q,"params":%s}`+"\n", id, method, params)
		reply, err := replies.ReadBytes('\n')
		took := time.Since(began)
		if err != nil || !bytes.Contains(reply, []byte(want)) {
			b.Fatalf("%s gave %.300s (%v)", method, reply, err)
		}
		return took
	}
	call("initialize", `{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"bench","version":"1"}}`, "serverInfo")
	fmt.Fprintln(in, `{"jsonrpc":"2.0","method":"notifications/initialized"}`)
	newest := string(w.Gmail.Threads(inbox)[0])
	search := func() time.Duration {
		return call("tools/call", `{"name":"search_threads","arguments":{"query":"in:inbox"}}`, newest)
	}

	table("MCP over stdio", "Work", "Time", "Units", "Target", "Met")
	first := search()
	row("`search_threads`, 20 threads, empty cache", first, w.Gmail.Stats().Units, "", "")

	var limits fakegmail.Settings
	fakegmail.LikeGmail(&limits)
	twoRoundTrips := 2 * limits.Latency
	again, units := b.metered(w, search)
	row("The same again", again, units, "one round trip, ≤ 20 units", again < twoRoundTrips && units <= 20)

	threads, n := w.Gmail.Threads(inbox), 0
	read := func() time.Duration {
		n++
		return call("tools/call", fmt.Sprintf(`{"name":"get_thread","arguments":{"threadId":%q}}`, threads[n%b.runs]), "plaintextBody")
	}
	for _, work := range []string{"`get_thread`, first time", "`get_thread` again"} {
		took, units := b.metered(w, read)
		row(work, took, units, "", "")
	}
	took, units := b.metered(w, func() time.Duration { return call("tools/call", `{"name":"list_labels"}`, "INBOX") })
	row("`list_labels`", took, units, "", "")

	w.Gmail.Set(func(s *fakegmail.Settings) { s.Latency, s.MethodLatency = 0, nil })
	var own samples
	for range 10 {
		own = append(own, b.repeat(search)...)
	}
	row("A repeated search with no latency: gskim's own time and the fake's", own.median(), "", "< 5 ms", own.median() < 5*time.Millisecond)
	b.check(in.Close())
	b.check(server.Wait())
}
