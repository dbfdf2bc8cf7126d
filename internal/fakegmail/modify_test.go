package fakegmail_test

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"slices"
	"testing"

	"google.golang.org/api/gmail/v1"

	"gskim/internal/fakegmail"
	"gskim/search/mail"
)

func TestUntrashingDoesNotRestoreTheInbox(t *testing.T) {
	server, api := start(t, fakegmail.Settings{})
	id := server.Deliver(fakegmail.Mail{}).Message
	do(t, api.Messages.Modify("me", string(id), &gmail.ModifyMessageRequest{AddLabelIds: []string{"TRASH"}}))
	batch := &gmail.BatchModifyMessagesRequest{Ids: []string{string(id), "dead"}, RemoveLabelIds: []string{"TRASH"}}
	equal(t, "batch", api.Messages.BatchModify("me", batch).Do(), nil)
	equal(t, "labels", server.LabelsOf(id), mail.LabelSet{mail.Unread})

	for _, label := range []string{"SENT", "DRAFT", "Label_999"} {
		refused(t, api.Messages.Modify("me", string(id), &gmail.ModifyMessageRequest{AddLabelIds: []string{label}}), http.StatusBadRequest, "invalidArgument")
	}
	batch.Ids = slices.Repeat([]string{string(id)}, 1001)
	if api.Messages.BatchModify("me", batch).Do() == nil {
		t.Error("a batch of 1,001 was accepted")
	}
}

func TestLabelsAreCreatedAndCounted(t *testing.T) {
	server, api := start(t, fakegmail.Settings{})
	made := do(t, api.Labels.Create("me", &gmail.Label{Name: "Trips"}))
	refused(t, api.Labels.Create("me", &gmail.Label{Name: "trips"}), http.StatusConflict, "aborted")
	first := server.Deliver(fakegmail.Mail{Labels: []mail.LabelID{"Trips", mail.Unread}})
	server.Deliver(fakegmail.Mail{Labels: []mail.LabelID{"Trips", mail.Unread}, Thread: first.Thread})
	server.Deliver(fakegmail.Mail{Labels: []mail.LabelID{"Trips"}})
	got := do(t, api.Labels.Get("me", made.Id))
	equal(t, "counts", []int64{got.MessagesTotal, got.MessagesUnread, got.ThreadsTotal, got.ThreadsUnread}, []int64{3, 2, 2, 1})

	server.RenameLabel(mail.LabelID(made.Id), "Travel")
	all := do(t, api.Labels.List("me")).Labels
	equal(t, "renamed", all[len(all)-1], &gmail.Label{Id: made.Id, Name: "Travel", Type: "user"})
	server.DeleteLabel(server.Label("Travel"))
	equal(t, "after deleting", server.LabelsOf(first.Message), mail.LabelSet{mail.Unread})
	refused(t, api.Labels.Get("me", made.Id), http.StatusNotFound, "notFound")
}

func TestHistoryReplaysChangesInOrderUntilItExpires(t *testing.T) {
	server, api := start(t, fakegmail.Settings{PageSize: 2, EmptyPages: true})
	server.Deliver(fakegmail.Mail{})
	from := do(t, api.GetProfile("me")).HistoryId
	id := server.Deliver(fakegmail.Mail{}).Message
	server.Modify(id, mail.LabelSet{mail.Starred}, mail.LabelSet{mail.Inbox})
	server.Modify(id, mail.LabelSet{mail.Starred}, nil)
	server.Delete(id)

	var story []string
	var latest uint64
	err := api.History.List("me").StartHistoryId(from).Pages(t.Context(), func(page *gmail.ListHistoryResponse) error {
		latest = page.HistoryId
		for _, r := range page.History {
			switch {
			case r.MessagesAdded != nil:
				story = append(story, fmt.Sprint("added ", r.MessagesAdded[0].Message.LabelIds))
			case r.LabelsAdded != nil:
				story = append(story, fmt.Sprint("+", r.LabelsAdded[0].LabelIds))
			case r.LabelsRemoved != nil:
				story = append(story, fmt.Sprint("-", r.LabelsRemoved[0].LabelIds))
			case r.MessagesDeleted != nil:
				story = append(story, "deleted")
			default:
				story = append(story, "untyped")
			}
		}
		return nil
	})
	equal(t, "error", err, nil)
	equal(t, "story", story, []string{"added [INBOX UNREAD]", "untyped", "+[STARRED]", "-[INBOX]", "deleted"})
	equal(t, "latest id", latest, do(t, api.GetProfile("me")).HistoryId)

	server.ExpireHistory()
	refused(t, api.History.List("me").StartHistoryId(latest), http.StatusNotFound, "notFound")
	equal(t, "from a fresh id", do(t, api.History.List("me").StartHistoryId(do(t, api.GetProfile("me")).HistoryId)).History, nil)
}

func TestASendJoinsItsThreadOnlyAsAProperReply(t *testing.T) {
	server, api := start(t, fakegmail.Settings{Aliases: []mail.Address{{Email: "alias@example.com"}}})
	first := server.Deliver(fakegmail.Mail{Subject: "Plan"})
	send := func(headers string) *gmail.UsersMessagesSendCall {
		raw := base64.URLEncoding.EncodeToString([]byte(headers + "\r\n\r\nYes"))
		return api.Messages.Send("me", &gmail.Message{ThreadId: string(first.Thread), Raw: raw})
	}
	answering := "To: a@example.org\r\nIn-Reply-To: " + fakegmail.MessageIDHeader(first.Message)
	do(t, send(answering+"\r\nSubject: Re: Plan\r\nMessage-ID: <mine@example.com>"))
	do(t, send(answering+"\r\nSubject: Other"))
	do(t, send("To: a@example.org\r\nSubject: Re: Plan"))
	refused(t, send("Subject: Re: Plan"), http.StatusBadRequest, "invalidArgument")

	sent := server.Sent()
	equal(t, "sent", []any{len(sent), sent[0].Text}, []any{3, "Yes"})
	equal(t, "thread", server.Members(first.Thread), []mail.MessageID{first.Message, sent[0].Message})
	equal(t, "by header", server.Messages("in:sent rfc822msgid:mine@example.com"), []mail.Ref{sent[0].Ref})
	equal(t, "alias", do(t, api.Settings.SendAs.List("me")).SendAs[1].SendAsEmail, "alias@example.com")
}
