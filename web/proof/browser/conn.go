package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
)

// object is the parameters of a command.
type object map[string]any

// message is a reply or an event. The DevTools protocol, WebDriver BiDi and webkit.py frame them alike.
type message struct {
	ID      int             `json:"id"`
	Result  json.RawMessage `json:"result"`
	Error   json.RawMessage `json:"error"`
	Message string          `json:"message"`
	Method  string          `json:"method"`
	Params  struct {
		URL string `json:"url"`
		// GUID ties Chromium's events of one download together. FilePath is set once it is saved.
		GUID     string `json:"guid"`
		FilePath string `json:"filepath"`
	} `json:"params"`
}

var errGone = errors.New("the browser has gone")

// conn sends commands to a browser, any number at a time.
type conn struct {
	write func([]byte) error
	gone  chan struct{}

	mu      sync.Mutex
	lastID  int
	waiting map[int]chan message
}

func newConn(read func() ([]byte, error), write func([]byte) error, onEvent func(message)) *conn {
	c := &conn{write: write, gone: make(chan struct{}), waiting: map[int]chan message{}}
	go c.read(read, onEvent)
	return c
}

func (c *conn) read(next func() ([]byte, error), onEvent func(message)) {
	defer close(c.gone)
	for {
		data, err := next()
		var m message
		if err != nil || json.Unmarshal(data, &m) != nil {
			return
		}
		if m.Method != "" {
			onEvent(m)
			continue
		}
		c.mu.Lock()
		if reply, found := c.waiting[m.ID]; found {
			reply <- m
			delete(c.waiting, m.ID)
		}
		c.mu.Unlock()
	}
}

// call sends a command and decodes its result, unless result is nil. Only the DevTools protocol has sessions.
func (c *conn) call(ctx context.Context, session, method string, params object, result any) error {
	reply, err := c.send(session, method, params)
	if err != nil {
		return fmt.Errorf("%s: %w", method, err)
	}
	select {
	case <-ctx.Done():
		return context.Cause(ctx)
	case <-c.gone:
		return errGone
	case m := <-reply:
		if m.Error != nil {
			return fmt.Errorf("%s: %s %s", method, m.Error, m.Message)
		}
		if result == nil {
			return nil
		}
		return json.Unmarshal(m.Result, result)
	}
}

func (c *conn) send(session, method string, params object) (<-chan message, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.lastID++
	command := object{"id": c.lastID, "method": method, "params": params}
	if session != "" {
		command["sessionId"] = session
	}
	data, err := json.Marshal(command)
	if err != nil {
		return nil, err
	}
	reply := make(chan message, 1)
	c.waiting[c.lastID] = reply
	return reply, c.write(data)
}

// evaluation is the reply to an evaluation, in any of the protocols.
type evaluation struct {
	Result    struct{ Value json.RawMessage }
	Exception json.RawMessage `json:"exceptionDetails"`
	// Absent is how webkit.py says that it has no such document, and Failed that its load failed.
	Absent, Failed bool
}

// text sends a command that evaluates an expression, and returns the string that it gives.
func (c *conn) text(ctx context.Context, session, method string, params object) (text string, err error) {
	var reply evaluation
	switch err = c.call(ctx, session, method, params, &reply); {
	case err != nil:
		return "", err
	case reply.Failed:
		return "", ErrErrorPage
	case reply.Absent:
		return "", errNoDocument
	case reply.Exception != nil:
		return "", fmt.Errorf("the script threw: %.400s", reply.Exception)
	}
	err = json.Unmarshal(reply.Result.Value, &text)
	return text, err
}
