//go:build unix

package ptytest_test

import (
	"os/exec"
	"syscall"
	"testing"

	"gskim/internal/ptytest"
)

func shell(t *testing.T, script string) *ptytest.Screen {
	t.Helper()
	return ptytest.Start(t, exec.Command("sh", "-c", script), 80, 24)
}

func TestKeysSizeAndStatusReachTheProcess(t *testing.T) {
	screen := shell(t, `stty size; read name; echo "hello $name"; stty size; exit 3`)
	screen.See("24 80")
	screen.Resize(100, 30)
	screen.Type("Kix")
	screen.Press("backspace", "m", "enter")
	screen.See("hello Kim", "30 100")
	if x, y := screen.Find("100"); x != 3 || y != 3 {
		t.Errorf("found at %d,%d in\n%s", x, y, screen.Text())
	}
	if status := screen.Wait(); status != 3 || !screen.Restored() {
		t.Errorf("status %d, restored %t", status, screen.Restored())
	}
}

func TestQueriesPastesAndClicksArriveAsATerminalSendsThem(t *testing.T) {
	screen := shell(t, `stty raw -echo; printf '\033[?2004h\033[?1006h\033[6n'; cat -v`)
	screen.See("^[[1;1R")
	screen.Paste("q")
	screen.Click(4, 2)
	screen.Wheel(0, 0, -1)
	screen.See("^[[200~q^[[201~^[[<0;5;3M^[[<0;5;3m^[[<64;1;1M")
}

func TestAKilledProcessLeavesTheTerminalUnrestored(t *testing.T) {
	screen := shell(t, `printf '\033[?1049hready'; exec cat`)
	screen.See("ready")
	screen.Signal(syscall.SIGKILL)
	if status := screen.Wait(); status != -1 || screen.Restored() {
		t.Errorf("status %d, restored %t", status, screen.Restored())
	}
}
