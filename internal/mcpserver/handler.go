package mcpserver

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"gskim/search/mail"
)

// toolFunc is the work of a tool.
type toolFunc[In, Out any] func(ctx context.Context, box Mailbox, zone *time.Location, in In) (Out, error)

// handler adapts a tool to the SDK. The SDK's own typed adapter decodes,
// validates and encodes every result again, which takes longer than the search.
func handler[In, Out any](life context.Context, options Options, tool toolFunc[In, Out]) mcp.ToolHandler {
	call := func(ctx context.Context, arguments json.RawMessage) ([]byte, error) {
		var in In
		if err := decodeArguments(arguments, &in); err != nil {
			return nil, err
		}
		box, err := options.Open(ctx)
		if err != nil {
			return nil, err
		}
		out, err := tool(ctx, box, options.Zone, in)
		if err != nil {
			return nil, err
		}
		return encodeResult(out)
	}
	return func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
		ctx, cancel := context.WithCancel(ctx)
		defer cancel()
		defer context.AfterFunc(life, cancel)()

		result := &mcp.CallToolResult{}
		if out, err := call(ctx, request.Params.Arguments); err != nil {
			result.SetError(withAdvice(err))
		} else {
			result.StructuredContent = json.RawMessage(out)
			result.Content = []mcp.Content{&mcp.TextContent{Text: string(out)}}
		}
		return result, nil
	}
}

// decodeArguments takes null as an absent argument, since models often send it.
func decodeArguments(arguments json.RawMessage, into any) error {
	if len(arguments) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(arguments))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return mail.ErrInvalid.Errorf("%s must be %s, not %s", cmp.Or(mismatch.Field, "arguments"), jsonType(mismatch.Type), mismatch.Value)
	}
	if err != nil {
		return mail.ErrInvalid.Errorf("%s; the tool's input schema lists its arguments", strings.TrimPrefix(err.Error(), "json: "))
	}
	return nil
}

func jsonType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Struct:
		return "an object"
	default:
		return "an integer"
	}
}

// encodeResult leaves <, > and & as they are, because a model reads this text.
func encodeResult(out any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(out)
	return bytes.TrimSpace(text.Bytes()), err
}

// withAdvice tells a model what to do next, as it cannot do what a person would.
func withAdvice(err error) error {
	var advice string
	switch {
	case errors.Is(err, mail.ErrInvalid):
		advice = "Correct the arguments and call again."
	case errors.Is(err, mail.ErrSignIn):
		advice = "Ask the user to run `gskim login` in a terminal, then call again. This server need not be restarted."
	case errors.Is(err, mail.ErrThrottled):
		advice = "Wait a minute, then call again. A smaller pageSize uses less of Gmail's quota."
	case errors.Is(err, mail.ErrUnreachable):
		advice = "Call again shortly. If it keeps failing, ask the user to check the network."
	case errors.Is(err, mail.ErrNotFound):
		advice = "It may have been deleted. Take thread ids, not message ids, from search_threads."
	default:
		advice = "Calling again is unlikely to help. Tell the user, who can run `gskim doctor`."
	}
	return fmt.Errorf("%w\n%s", err, advice)
}
