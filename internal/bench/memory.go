package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

func measureMemory(b *bench) {
	const idle, limitMB = 30 * time.Second, 80
	table("The browser after paging, typing searches and reading, then 30 s without a key",
		"Messages", "Resident", "Peak", "Idle CPU", "Idle calls", "Target", "Met")
	for _, size := range b.sizes {
		c := b.corpus(size)
		// Reading marks mail read, which the next run's mailbox would not know of.
		b.check(os.Remove(filepath.Join(c.dir, filledMarker)))
		b.likeGmail(c.World)
		screen := browse(c)
		for range 5 {
			press(screen, "right")
			time.Sleep(settle / 4)
		}
		for _, query := range typedQueries() {
			screen.Press("/", "ctrl+u")
			for _, key := range query {
				press(screen, string(key))
			}
			screen.Press("esc")
		}
		screen.Press("g", "i", "enter")
		for range 10 {
			press(screen, "J")
		}
		screen.Press("u")
		time.Sleep(3 * settle)

		c.Gmail.ResetStats()
		before := b.cpuTime(screen.PID())
		time.Sleep(idle)
		share := 100 * ratio(b.cpuTime(screen.PID())-before, idle)
		resident, peak := b.megabytes(screen.PID(), "VmRSS"), b.megabytes(screen.PID(), "VmHWM")
		row(size, cell(resident)+" MB", cell(peak)+" MB", fmt.Sprintf("%.2f%% of a core", share), len(c.Gmail.Stats().Log),
			"≤ 80 MB, idle < 0.5%", peak <= limitMB && share < 0.5)
		b.quit(screen)
	}
}

func (b *bench) megabytes(pid int, field string) int {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	b.check(err)
	_, value, _ := strings.Cut(string(status), field+":")
	var kibibytes int
	_, err = fmt.Sscan(value, &kibibytes)
	b.check(err)
	return kibibytes * 1024 / 1e6
}

// cpuTime adds up the scheduler's count for each thread, which is in
// nanoseconds where the process's own is in ticks.
func (b *bench) cpuTime(pid int) (total time.Duration) {
	files, err := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", pid))
	if err != nil || files == nil {
		b.Fatalf("/proc has no scheduler statistics for process %d", pid)
	}
	for _, file := range files {
		stat, err := os.ReadFile(file)
		b.check(err)
		var running time.Duration
		_, err = fmt.Sscan(string(stat), &running)
		b.check(err)
		total += running
	}
	return total
}
