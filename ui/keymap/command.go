package keymap

import "strings"

// Command names something that a key can do. The names are those of the
// configuration file.
type Command string

// The commands.
const (
	Down         Command = "down"
	Up           Command = "up"
	First        Command = "first"
	Last         Command = "last"
	NextPage     Command = "next-page"
	PreviousPage Command = "previous-page"
	SummaryDown  Command = "summary-down"
	SummaryUp    Command = "summary-up"

	Search     Command = "search"
	Cancel     Command = "cancel"
	FromSender Command = "from-sender"
	Refresh    Command = "refresh"

	NextView     Command = "next-view"
	PreviousView Command = "previous-view"
	View1        Command = "view-1"
	View2        Command = "view-2"
	View3        Command = "view-3"
	View4        Command = "view-4"
	View5        Command = "view-5"
	View6        Command = "view-6"
	View7        Command = "view-7"
	View8        Command = "view-8"
	View9        Command = "view-9"
	GoInbox      Command = "go-inbox"
	GoUnread     Command = "go-unread"
	GoStarred    Command = "go-starred"
	GoSent       Command = "go-sent"
	GoDrafts     Command = "go-drafts"
	GoAll        Command = "go-all"
	GoLabel      Command = "go-label"

	Open            Command = "open"
	Back            Command = "back"
	PageDown        Command = "page-down"
	PageUp          Command = "page-up"
	NextMessage     Command = "next-message"
	PreviousMessage Command = "previous-message"
	NextThread      Command = "next-thread"
	PreviousThread  Command = "previous-thread"
	Find            Command = "find"
	PreviousMatch   Command = "previous-match"
	ToggleMessage   Command = "toggle-message"
	ExpandAll       Command = "expand-all"
	CollapseAll     Command = "collapse-all"
	Quotes          Command = "quotes"
	Alternative     Command = "html"
	Links           Command = "links"
	Attachments     Command = "attachments"
	OpenInGmail     Command = "open-in-gmail"

	Archive         Command = "archive"
	ToInbox         Command = "to-inbox"
	ArchiveNext     Command = "archive-next"
	ArchivePrevious Command = "archive-previous"
	Trash           Command = "trash"
	Spam            Command = "spam"
	Star            Command = "star"
	MarkRead        Command = "mark-read"
	MarkUnread      Command = "mark-unread"
	Label           Command = "label"
	Move            Command = "move"
	Undo            Command = "undo"

	Select        Command = "select"
	SelectAll     Command = "select-all"
	SelectNone    Command = "select-none"
	SelectUnread  Command = "select-unread"
	SelectRead    Command = "select-read"
	SelectStarred Command = "select-starred"

	Reply          Command = "reply"
	ReplyAll       Command = "reply-all"
	Send           Command = "send"
	ExternalEditor Command = "editor"
	Discard        Command = "discard"
	UnsentReplies  Command = "unsent-replies"
	Unsubscribe    Command = "unsubscribe"
	Compose        Command = "compose"
	Forward        Command = "forward"

	Help          Command = "help"
	Palette       Command = "palette"
	ToggleSummary Command = "summary"
	SwitchAccount Command = "switch-account"
	SignIn        Command = "sign-in"
	Quit          Command = "quit"
)

// Tab gives the tab, counted from 0, that one of View1 to View9 goes to.
func (c Command) Tab() (index int, ok bool) {
	number, ok := strings.CutPrefix(string(c), "view-")
	if !ok {
		return 0, false
	}
	return int(number[0] - '1'), true
}
