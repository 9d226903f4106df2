package main

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
)

type object = map[string]any

// A session speaks WebDriver BiDi (https://w3c.github.io/webdriver-bidi), one command at a time.
type session struct {
	socket *websocket.Conn
	lastID int
	logged []string // what the console has had
}

func dial(ctx context.Context, address string) (*session, error) {
	socket, _, err := websocket.Dial(ctx, address, nil)
	if err != nil {
		return nil, err
	}
	socket.SetReadLimit(-1)
	return &session{socket: socket}, nil
}

// call sends a command, and decodes its result unless that is nil.
func (s *session) call(ctx context.Context, method string, params object, result any) error {
	s.lastID++
	err := wsjson.Write(ctx, s.socket, object{"id": s.lastID, "method": method, "params": params})
	for err == nil {
		var message struct {
			ID                     int
			Method, Error, Message string
			Params                 struct{ Text string }
			Result                 json.RawMessage
		}
		switch err = wsjson.Read(ctx, s.socket, &message); {
		case message.Method == "log.entryAdded":
			s.logged = append(s.logged, message.Params.Text)
		case message.Error != "":
			err = fmt.Errorf("%s: %s", message.Error, message.Message)
		case message.ID == s.lastID && result == nil:
			return nil
		case message.ID == s.lastID:
			return json.Unmarshal(message.Result, result)
		}
	}
	return fmt.Errorf("%s: %w", method, err)
}
