//go:build js && wasm

// Package store keeps saved cases in IndexedDB, each as the JSON of a casefile.Record under its id.
//
// Every call waits for the browser, so none may be made on the UI goroutine.
package store

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"syscall/js"
	"time"

	"github.com/hack-pad/go-indexeddb/idb"

	"github.com/mimescope/mimescope/engine/casefile"
)

const (
	databaseName    = "mimescope"
	databaseVersion = 1
	casesStore      = "cases"
	// openTimeout ends the wait for a database that another tab blocks, which the library does not report.
	openTimeout = 20 * time.Second
)

// Store is the database. The zero value is ready, and opens it when first used.
type Store struct {
	mutex sync.Mutex
	db    *idb.Database
}

// All returns every record that can be read, and the reason for each that cannot.
func (s *Store) All() (records []casefile.Record, unreadable []string, err error) {
	var request *idb.ArrayRequest
	err = s.transact(idb.TransactionReadOnly, func(cases *idb.ObjectStore) (err error) {
		request, err = cases.GetAllKeys()
		return err
	})
	if err != nil {
		return nil, nil, err
	}
	keys, err := request.Result()
	if err != nil {
		return nil, nil, explain(err)
	}
	values, err := s.get(keys)
	for _, value := range values {
		var record casefile.Record
		if value.IsUndefined() {
			continue // deleted by another tab in the meantime
		} else if value.Type() != js.TypeString {
			unreadable = append(unreadable, "it is not in a form that mimescope writes")
		} else if err := json.Unmarshal([]byte(value.String()), &record); err != nil {
			unreadable = append(unreadable, err.Error())
		} else {
			records = append(records, record)
		}
	}
	return records, unreadable, err
}

func (s *Store) get(keys []js.Value) ([]js.Value, error) {
	requests := make([]*idb.Request, len(keys))
	err := s.transact(idb.TransactionReadOnly, func(cases *idb.ObjectStore) (err error) {
		for i := 0; i < len(keys) && err == nil; i++ {
			requests[i], err = cases.Get(keys[i])
		}
		return err
	})
	values := make([]js.Value, len(keys))
	for i := 0; i < len(keys) && err == nil; i++ {
		values[i], err = requests[i].Result()
	}
	return values, err
}

// Put writes a record. When it returns nil, the record is on disk.
func (s *Store) Put(record casefile.Record) error {
	data, err := json.Marshal(record)
	if err != nil {
		return err
	}
	return s.transact(idb.TransactionReadWrite, func(cases *idb.ObjectStore) error {
		_, err := cases.PutKey(js.ValueOf(record.ID), js.ValueOf(string(data)))
		return err
	})
}

// Delete removes a record.
func (s *Store) Delete(id string) error {
	return s.transact(idb.TransactionReadWrite, func(cases *idb.ObjectStore) error {
		_, err := cases.Delete(js.ValueOf(id))
		return err
	})
}

// transact issues requests in one transaction and waits for its commit, which alone shows that a write is kept.
// issue must not wait: a transaction commits as soon as control returns to the browser.
func (s *Store) transact(mode idb.TransactionMode, issue func(cases *idb.ObjectStore) error) error {
	txn, err := s.begin(mode)
	if err != nil {
		return explain(err)
	}
	cases, err := txn.ObjectStore(casesStore)
	if err == nil {
		err = issue(cases)
	}
	if err != nil {
		_ = txn.Abort() // it may have ended already, and the first error says more
		return explain(err)
	}
	return explain(txn.Await(context.Background()))
}

// begin starts a transaction. The browser or another tab may have closed the database, so it opens it again once.
func (s *Store) begin(mode idb.TransactionMode) (*idb.Transaction, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	options := idb.TransactionOptions{Mode: mode, Durability: idb.DurabilityStrict}
	if s.db != nil {
		if txn, err := s.db.TransactionWithOptions(options, casesStore); err == nil {
			return txn, nil
		}
	}
	var err error
	if s.db, err = open(); err != nil {
		return nil, err
	}
	return s.db.TransactionWithOptions(options, casesStore)
}

var errDenied = errors.New("this browser gives the page no storage, perhaps because site data is blocked")

func open() (*idb.Database, error) {
	// idb.Global panics where there is no IndexedDB, and even reading the property can throw.
	factory, err := factory()
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), openTimeout)
	defer cancel()
	request, err := factory.Open(ctx, databaseName, databaseVersion, func(db *idb.Database, _, _ uint) error {
		// An error returned from here would panic; a missing store shows in the first transaction instead.
		_, _ = db.CreateObjectStore(casesStore, idb.ObjectStoreOptions{})
		return nil
	})
	if err != nil {
		return nil, errDenied
	}
	db, err := request.Await(ctx)
	if ctx.Err() != nil {
		return nil, errors.New("the browser's storage does not answer; close other mimescope tabs and reload")
	}
	return db, err
}

func factory() (found *idb.Factory, err error) {
	defer func() {
		if recover() != nil {
			found, err = nil, errDenied
		}
	}()
	value := js.Global().Get("Reflect").Call("get", js.Global(), "indexedDB")
	if !value.Truthy() {
		return nil, errDenied
	}
	return idb.WrapFactory(value)
}

// explain words the browser's errors for a user.
func explain(err error) error {
	switch {
	case errors.Is(err, idb.NewDOMException("QuotaExceededError")):
		return errors.New("the disk, or this site's share of it, is full; delete some cases or free some space")
	case errors.Is(err, idb.NewDOMException("VersionError")):
		return errors.New("a newer mimescope has changed the saved cases; reload to get it")
	case errors.As(err, new(idb.DOMException)):
		return fmt.Errorf("the browser's storage failed (%w)", err)
	}
	return err
}
