package simulation

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/tfsmith/tfsmith/provider/engine"
)

// taskStyle is how an API tells of work that it finishes later.
type taskStyle string

const (
	noTasks      taskStyle = "writes are done at once"
	taskByID     taskStyle = "writes name a task by id"
	taskWithID   taskStyle = "writes name a task and the object's id"
	taskByURL    taskStyle = "writes name a task by URL"
	taskByStatus taskStyle = "writes name a URL that answers 202 until the end"
	onlyAccepts  taskStyle = "writes answer 202 with the object, and take two seconds"
)

const (
	jobs = "/jobs/"
	// timeLimit is that of each write, and longTask outlasts it.
	timeLimit = 10 * time.Minute
	longTask  = 15 * time.Minute
)

func (t taskStyle) hasPolls() bool { return t != noTasks && t != onlyAccepts }

func (t taskStyle) declare() *engine.Task {
	if !t.hasPolls() {
		return nil
	}
	task := &engine.Task{IDHeader: "Location", ObjectID: engine.Path{"objectId"}, Error: engine.Path{"error"}}
	if t != taskByStatus {
		task.State, task.Succeeded, task.Failed = engine.Path{"phase"}, []string{"done"}, []string{"error"}
	}
	if t == taskByID || t == taskWithID {
		task.IDHeader, task.ID = "", engine.Path{"jobId"}
		task.Poll = &engine.Operation{Method: http.MethodGet, Path: jobs + "{job}", Params: []engine.Param{{Name: "job"}}}
	}
	return task
}

// task is the work of one write.
type task struct {
	id, objectID string
	item         *item
	// values are those that the item gets, or nil for a delete.
	values       object
	due          time.Time
	fails, ended bool
	finish       func()
}

func (s *manyServer) startTask(t *task) {
	t.id, t.item.busy = s.next("job"), true
	s.tasks = append(s.tasks, t)
	s.endDueTasks()
}

func (s *manyServer) endDueTasks() {
	for _, t := range s.tasks {
		if !t.ended && !t.due.After(time.Now()) {
			t.ended, t.item.busy = true, false
			t.finish()
		}
	}
}

func (s *manyServer) hasWork() bool {
	return slices.ContainsFunc(s.tasks, func(t *task) bool { return !t.ended })
}

func (s *manyServer) finishWork() {
	if s.hasWork() {
		time.Sleep(longTask)
		s.end()
		s.tell("the tasks end: %s", s.items)
	}
}

// receipt answers the write that started a task.
func (t taskStyle) receipt(started *task) answer {
	switch t {
	case taskByID:
		return jsonAnswer(http.StatusAccepted, object{"jobId": started.id})
	case taskWithID:
		return jsonAnswer(http.StatusAccepted, object{"jobId": started.id, "objectId": started.objectID})
	}
	return answer{status: http.StatusAccepted, header: http.Header{"Location": {jobs + started.id}}}
}

func (s *manyServer) poll(style taskStyle, r request) answer {
	i := slices.IndexFunc(s.tasks, func(t *task) bool { return t.id == strings.TrimPrefix(r.path, jobs) })
	switch {
	case i < 0:
		return notFound()
	case !s.tasks[i].ended && style == taskByStatus:
		return answer{status: http.StatusAccepted}
	case !s.tasks[i].ended:
		return jsonAnswer(http.StatusOK, object{"phase": "running"})
	case s.tasks[i].fails:
		return jsonAnswer(http.StatusOK, object{"phase": "error", "error": "out of capacity"})
	}
	return jsonAnswer(http.StatusOK, object{"phase": "done", "objectId": s.tasks[i].objectID})
}
