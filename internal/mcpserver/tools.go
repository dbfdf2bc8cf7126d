package mcpserver

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gskim/internal/schema"
	"gskim/search/mail"
)

type searchArguments struct {
	Query        string   `json:"query,omitempty" jsonschema:"A search in Gmail's search-bar syntax. Empty lists every thread."`
	PageSize     pageSize `json:"pageSize,omitempty" jsonschema:"Threads to return: 20 by default, 50 at most."`
	PageToken    string   `json:"pageToken,omitempty" jsonschema:"The nextPageToken of the previous page. Leave it out for the first page."`
	IncludeTrash bool     `json:"includeTrash,omitempty" jsonschema:"Also search the trash. This never adds spam."`
}

// pageSize also takes 5.0, which JSON Schema counts as an integer, and "5", as Google's APIs do.
type pageSize int

// UnmarshalJSON implements json.Unmarshaler.
func (p *pageSize) UnmarshalJSON(data []byte) error {
	size, err := strconv.ParseFloat(strings.Trim(string(data), `"`), 64)
	if string(data) != "null" && (err != nil || size != math.Trunc(size)) {
		return fmt.Errorf("pageSize must be an integer, not %.40s", data)
	}
	*p = pageSize(min(max(size, math.MinInt32), math.MaxInt32))
	return nil
}

func searchThreadsTool() *mcp.Tool {
	input := schemaOf[searchArguments]()
	input.Properties["pageSize"].Minimum = new(0.0)
	return readOnlyTool("search_threads", "Search Gmail threads", searchThreadsHelp, input, schemaOf[schema.Page]())
}

func searchThreads(ctx context.Context, box Mailbox, zone *time.Location, in searchArguments) (schema.Page, error) {
	page, err := box.Search(ctx, mail.Request{Query: in.Query, PageSize: int(in.PageSize), PageToken: in.PageToken, IncludeTrash: in.IncludeTrash})
	return schema.FromPage(page, zone), err
}

// The values of messageFormat.
const (
	fullContent = "FULL_CONTENT"
	minimal     = "MINIMAL"
	// unspecified is how Google's own tool spells the default.
	unspecified = "MESSAGE_FORMAT_UNSPECIFIED"
)

type threadArguments struct {
	ThreadID      mail.ThreadID `json:"threadId" jsonschema:"The id of a thread from search_threads."`
	MessageFormat string        `json:"messageFormat,omitempty" jsonschema:"FULL_CONTENT adds each message's plaintextBody, links and attachments. MINIMAL adds none of them."`
}

func getThreadTool() *mcp.Tool {
	input := schemaOf[threadArguments]()
	format := input.Properties["messageFormat"]
	format.Enum, format.Default = []any{fullContent, minimal}, json.RawMessage(`"`+fullContent+`"`)
	return readOnlyTool("get_thread", "Read a Gmail thread", getThreadHelp, input, schemaOf[schema.Thread]())
}

func getThread(ctx context.Context, box Mailbox, zone *time.Location, in threadArguments) (schema.Thread, error) {
	if in.ThreadID == "" {
		return schema.Thread{}, mail.ErrInvalid.Errorf("threadId is required; take it from search_threads")
	}
	get := box.Read
	switch in.MessageFormat {
	case "", unspecified, fullContent:
	case minimal:
		get = box.Thread
	default:
		return schema.Thread{}, mail.ErrInvalid.Errorf("messageFormat must be %s or %s, not %.40q", fullContent, minimal, in.MessageFormat)
	}
	thread, err := get(ctx, in.ThreadID)
	return schema.FromThread(thread, zone), err
}

func listLabelsTool() *mcp.Tool {
	return readOnlyTool("list_labels", "List Gmail labels", listLabelsHelp, schemaOf[struct{}](), schemaOf[schema.Labels]())
}

func listLabels(ctx context.Context, box Mailbox, _ *time.Location, _ struct{}) (schema.Labels, error) {
	labels, err := box.Labels(ctx)
	return schema.FromLabels(labels), err
}

func readOnlyTool(name, title, help string, input, output *jsonschema.Schema) *mcp.Tool {
	return &mcp.Tool{
		Name: name, Title: title, Description: help, InputSchema: input, OutputSchema: output,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true, IdempotentHint: true, DestructiveHint: new(false), OpenWorldHint: new(false)},
	}
}

func schemaOf[T any]() *jsonschema.Schema {
	inferred, err := jsonschema.For[T](nil)
	if err != nil {
		panic(fmt.Errorf("mcpserver: a tool's type has no JSON schema: %w", err))
	}
	forbidNull(inferred)
	return inferred
}

// forbidNull corrects inference, which lets every Go slice and pointer be null.
// Package schema writes no null, and some clients cannot read a list of types.
func forbidNull(s *jsonschema.Schema) {
	if s == nil {
		return
	}
	if len(s.Types) == 2 && s.Types[0] == "null" {
		s.Type, s.Types = s.Types[1], nil
	}
	forbidNull(s.Items)
	for _, property := range s.Properties {
		forbidNull(property)
	}
}
