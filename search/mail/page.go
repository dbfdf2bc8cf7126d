package mail

// Page sizes of the search_threads contract.
const (
	DefaultPageSize = 20
	MaxPageSize     = 50
)

// Request is a search_threads request.
type Request struct {
	Query string
	// PageSize of 0 means DefaultPageSize, and MaxPageSize caps it.
	PageSize     int
	PageToken    string
	IncludeTrash bool
}

// Window asks for any number of rows of a search, as a browser needs them.
type Window struct {
	Query string
	// PageToken continues an earlier page. Without it the search starts anew.
	PageToken string
	Rows      int
	Priority  Priority
	// Watch names threads that are on the screen, and may match no more.
	Watch []ThreadID
}

// Page is one page of threads, newest matching message first.
type Page struct {
	Threads []Thread
	// NextPageToken is set only if another thread follows.
	NextPageToken string
	// Total is the exact number of matching threads, or 0 if it is not known.
	Total int
	// FromCache marks an answer that Gmail had no part in.
	FromCache bool
	// Watched holds the threads of Window.Watch, with no messages if they have gone.
	Watched []Thread
}

// Priority says how much of the quota a piece of work may take.
type Priority int

// The priorities, most urgent first.
const (
	// Delivery carries the user's changes and replies to Gmail.
	Delivery Priority = iota - 1
	// Foreground is work that a person waits for. It is the zero value.
	Foreground
	// Prefetch is what a person is about to ask for.
	Prefetch
	// Bulk is long work that was asked for, such as a sync.
	Bulk
	// Idle is work that nobody asked for.
	Idle
)

// Background reports whether nobody is waiting at the keyboard for the work.
func (p Priority) Background() bool { return p > Foreground }

// Pulse is what one look at the mailbox found.
type Pulse struct {
	// Revision differs from the last one whenever a list may have changed.
	Revision string
	// InboxUnread is Gmail's count of unread threads in the inbox, corrected
	// for changes that have not reached it yet.
	InboxUnread int
}

// Progress tells how far a long job has come.
type Progress struct {
	Done  int
	Total int
}
