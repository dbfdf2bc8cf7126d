package fakegmail

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"strings"
)

// Method names a call as Gmail's reference does.
type Method string

// The methods.
const (
	// AnyMethod stands for every method of the Gmail API, but not for OAuth.
	AnyMethod Method = ""

	GetProfile          Method = "getProfile"
	HistoryList         Method = "history.list"
	LabelsList          Method = "labels.list"
	LabelsGet           Method = "labels.get"
	LabelsCreate        Method = "labels.create"
	MessagesList        Method = "messages.list"
	MessagesGet         Method = "messages.get"
	MessagesModify      Method = "messages.modify"
	MessagesBatchModify Method = "messages.batchModify"
	MessagesSend        Method = "messages.send"
	AttachmentsGet      Method = "attachments.get"
	ThreadsList         Method = "threads.list"
	ThreadsGet          Method = "threads.get"
	SendAsList          Method = "settings.sendAs.list"

	OAuthAuthorize Method = "oauth.auth"
	OAuthToken     Method = "oauth.token"
	OAuthRevoke    Method = "oauth.revoke"
)

func (m Method) isOAuth() bool { return strings.HasPrefix(string(m), "oauth.") }

func (m Method) covers(other Method) bool { return m == other || m == AnyMethod && !other.isOAuth() }

// Call is one request.
type Call struct {
	Method Method
	// ID is the message, thread or label in the path.
	ID string
	// Query holds the URL's parameters, and for OAuth the posted form too.
	Query url.Values
	Body  string
	// Units is the price of the call.
	Units int

	attachment string
	header     http.Header
	writes     bool
	handle     func(*Server, Call) reply
}

func (c Call) format() string { return cmp.Or(c.Query.Get("format"), "full") }

func (c Call) decode(into any) bool { return json.Unmarshal([]byte(c.Body), into) == nil }

// price is what a get costs, given its cost without bodies.
func (c Call) price(headersOnly int) int {
	if format := c.format(); format == "full" || format == "raw" {
		return 3 * headersOnly
	}
	return headersOnly
}

// route works out which call a request makes. Its handle is nil if none.
func route(r *http.Request, body string) Call {
	c := Call{Query: r.URL.Query(), Body: body, header: r.Header}
	as := func(method Method, units int, handle func(*Server, Call) reply) Call {
		c.Method, c.Units, c.handle, c.writes = method, units, handle, r.Method == http.MethodPost
		return c
	}
	path, isAPI := strings.CutPrefix(r.URL.Path, "/gmail/v1/users/me/")
	steps := strings.Split(path, "/")
	if isAPI && len(steps) > 1 && steps[0] != "settings" && steps[1] != "send" && steps[1] != "batchModify" {
		c.ID, steps[1] = steps[1], "*"
	}
	if isAPI && len(steps) == 4 {
		c.attachment, steps[3] = steps[3], "*"
	}
	if !isAPI {
		form, _ := url.ParseQuery(body)
		maps.Copy(c.Query, form)
	}
	switch r.Method + " " + strings.Join(steps, "/") {
	case "GET profile":
		return as(GetProfile, 1, (*Server).getProfile)
	case "GET history":
		return as(HistoryList, 2, (*Server).listHistory)
	case "GET labels":
		return as(LabelsList, 1, (*Server).listLabels)
	case "GET labels/*":
		return as(LabelsGet, 1, (*Server).getLabel)
	case "POST labels":
		return as(LabelsCreate, 5, (*Server).createLabel)
	case "GET messages":
		return as(MessagesList, 5, (*Server).listMessages)
	case "GET messages/*":
		return as(MessagesGet, c.price(20), (*Server).getMessage)
	case "POST messages/*/modify":
		return as(MessagesModify, 5, (*Server).modifyMessage)
	case "POST messages/batchModify":
		return as(MessagesBatchModify, 50, (*Server).batchModify)
	case "POST messages/send":
		return as(MessagesSend, 100, (*Server).send)
	case "GET messages/*/attachments/*":
		return as(AttachmentsGet, 20, (*Server).getAttachment)
	case "GET threads":
		return as(ThreadsList, 10, (*Server).listThreads)
	case "GET threads/*":
		return as(ThreadsGet, c.price(40), (*Server).getThread)
	case "GET settings/sendAs":
		return as(SendAsList, 1, (*Server).listSendAs)
	case "GET /auth":
		return as(OAuthAuthorize, 0, (*Server).authorize)
	case "POST /token":
		return as(OAuthToken, 0, (*Server).issueToken)
	case "POST /revoke":
		return as(OAuthRevoke, 0, (*Server).revoke)
	default:
		return c
	}
}
