package emulator

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"
)

const (
	jobScheduling = "JOB_STATUS_SCHEDULING"
	jobRunning    = "JOB_STATUS_RUNNING"
	jobCompleted  = "JOB_STATUS_COMPLETED"
	jobFailed     = "JOB_STATUS_FAILED"
	jobCancelling = "JOB_STATUS_CANCELLING"
	jobCancelled  = "JOB_STATUS_CANCELLED"
)

func jobHasEnded(r *record) bool {
	return slices.Contains([]string{jobCompleted, jobFailed, jobCancelled}, r.status())
}

var jobOrder = regexp.MustCompile(`^(created|updated)_at(?: (asc|desc))?$`)

func (s *Server) listJobs(c call) (Object, error) {
	instance, err := s.find(c)
	if err != nil {
		return nil, err
	}
	order := jobOrder.FindStringSubmatch(cmp.Or(c.query.Get("orderBy"), "created_at"))
	if order == nil {
		return nil, invalidArgument("orderBy must be created_at or updated_at, optionally followed by asc or desc")
	}
	property, descending := order[1]+"At", order[2] == "desc"

	var items []listItem
	for _, job := range instance.childrenOf(kindJob) {
		when, err := time.Parse(time.RFC3339, job.document.Text(property))
		if err != nil {
			return nil, fmt.Errorf("job %s: %w", job.id(), err)
		}
		at := position{time: when.UnixMicro(), sequence: job.sequence}
		if descending {
			at = at.reversed()
		}
		items = append(items, listItem{at, job.document})
	}
	return s.page(c, "sparkJobs", items)
}

func (s *Server) createJob(c call) (Object, error) {
	instance, err := s.findInstanceIn(c, instanceRunning)
	if err != nil {
		return nil, err
	}
	document := c.body
	if err := s.acceptWorkload(document); err != nil {
		return nil, err
	}
	if err := s.checkName(document.Text("name"), instance.children, func(r *record) bool { return r.kind == kindJob }); err != nil {
		return nil, err
	}
	jobType := document.Text("jobType")
	language := strings.ToLower(strings.TrimPrefix(jobType, "JOB_TYPE_"))
	for _, block := range []string{"java", "python", "scala", "r", language} {
		if (document[block] != nil) != (block == language) {
			return nil, invalidArgument("%s needs %s, and no other language", jobType, language)
		}
	}
	setFinalProperties(asObject(document[language]))
	delete(document, "jobType")
	document["type"] = jobType

	r := s.insert(kindJob, instance, document)
	reason, fails := pop(&s.jobFailures)
	return s.start(r, change{
		description: "Create job",
		during:      jobScheduling,
		onFailure:   jobFailed,
		succeed: func(op *operation) {
			publishJob(r)
			s.setStatus(r, jobRunning)
			if !s.options.JobOperationAwaitsEnd {
				s.finish(op)
			}
			s.schedule(s.options.JobDuration, jobEnd, func() { s.endRun(op, reason, fails) })
		},
	}), nil
}

// endRun ends the job that create submitted, unless something else has ended it already.
func (s *Server) endRun(create *operation, reason string, fails bool) {
	job := create.target
	if job.status() == jobRunning && fails {
		s.endJob(job, jobFailed)
	} else if job.status() == jobRunning {
		s.endJob(job, jobCompleted)
	}
	switch {
	case create.done:
	case job.status() == jobFailed:
		s.fail(create, codeInternal, cmp.Or(reason, "the job failed"))
	default:
		s.finish(create)
	}
}

func (s *Server) endJob(job *record, status string) {
	s.setStatus(job, status)
	if s.options.JobRetention > 0 {
		s.schedule(s.options.JobRetention, jobPurge, func() { s.remove(job) })
	}
}

func (s *Server) cancelJob(c call) (Object, error) {
	job, err := s.findLive(c)
	if err != nil {
		return nil, err
	}
	if err := s.checkCancel(job); err != nil {
		return nil, err
	}
	return s.startCancel(job), nil
}

// cancelJobs cancels all of the jobs or none.
func (s *Server) cancelJobs(c call) (Object, error) {
	if _, err := s.findLive(c); err != nil {
		return nil, err
	}
	ids, _ := c.body["sparkJobIds"].([]any)
	if len(ids) == 0 {
		return nil, invalidArgument("sparkJobIds: must not be empty")
	}
	jobs := make([]*record, len(ids))
	for i, id := range ids {
		c.path["sparkJobId"] = fmt.Sprint(id)
		job, err := s.findLive(c)
		if err != nil {
			return nil, err
		}
		if err := s.checkCancel(job); err != nil {
			return nil, err
		}
		jobs[i] = job
	}
	operations := make([]any, len(jobs))
	for i, job := range jobs {
		operations[i] = s.startCancel(job)
	}
	return Object{"operations": operations}, nil
}

func (s *Server) checkCancel(job *record) error {
	if jobHasEnded(job) && !s.options.CancelAfterEnd {
		return failedPrecondition("the job has already ended: its status is %s", job.status())
	}
	return nil
}

func (s *Server) startCancel(job *record) Object {
	const description = "Cancel job"
	if jobHasEnded(job) {
		op := s.newOperation(job, description)
		s.finish(op)
		return op.document()
	}
	if job.current != nil {
		if job.status() == jobCancelling {
			return job.current.document()
		}
		s.fail(job.current, codeCancelled, "the job was cancelled")
	}
	return s.start(job, change{
		description: description,
		during:      jobCancelling,
		onFailure:   job.status(),
		succeed: func(op *operation) {
			s.endJob(job, jobCancelled)
			s.finish(op)
		},
	})
}

func publishJob(r *record) {
	r.document["sparkApplicationId"] = "spark-" + strings.ReplaceAll(r.id(), "-", "")
	publish(r, "Ui", "ui", "")
}
