package emulator

import (
	"regexp"
	"time"
)

// Options configures a Server. The vendor's documents leave much of the service's behaviour open,
// so each open point has a switch here, whose zero value is the most likely behaviour.
type Options struct {
	// Spec is the OpenAPI description that Spark requests must obey; nil means spec.CloudRu.
	// Properties that it adds to a request are stored and echoed. Only New reads it.
	Spec []byte
	// Now replaces the clock.
	Now func() time.Time

	// Delay is how long an operation takes. With zero, its first answer is already done.
	Delay time.Duration
	// JobDuration is how long a job runs once submitted.
	JobDuration time.Duration
	// JobRetention is how long a job is kept after it ends; zero means for ever.
	JobRetention time.Duration

	// SnakeCase spells the property names of successful answers in snake_case.
	SnakeCase bool
	// Int64AsNumber sends int64 values as JSON numbers instead of strings.
	Int64AsNumber bool
	// SendZeroValues sends every unset property as "", 0, false, [], {}, null or an
	// UNSPECIFIED enum member. Otherwise zero values are left out, even ones the client wrote.
	SendZeroValues bool
	// Normalise stores names and memory sizes in lower case, descriptions without surrounding
	// space, and S3 endpoints without a trailing slash.
	Normalise bool

	// LateResourceID leaves resourceId out of the answer to a create.
	LateResourceID bool
	// OldestOperationFirst reverses the operations lists, which otherwise start with the newest.
	OldestOperationFirst bool
	// OperationByID serves the unpublished GET /v1/operations/{id}.
	OperationByID bool
	// JobOperationAwaitsEnd keeps a job's create operation open until the job ends.
	JobOperationAwaitsEnd bool
	// HonourIdempotencyKey answers a create that repeats a key with the first one's operation.
	HonourIdempotencyKey bool

	// MissingInstanceNotFound answers 404 instead of 403 for an instance or a cluster that does not exist.
	MissingInstanceNotFound bool
	// MissingChildForbidden answers 403 instead of 404 for a job or Connect that does not exist.
	MissingChildForbidden bool
	// Tombstones keeps deleted clusters, instances and Connects readable, with a DELETED status.
	Tombstones bool
	// ListTombstones keeps deleted clusters and instances in their lists, with a DELETED status.
	ListTombstones bool

	// CancelAfterEnd lets the cancelling of a finished job succeed without effect.
	CancelAfterEnd bool
	// DeleteWhileBusy lets a delete abort the operation in progress instead of being refused.
	DeleteWhileBusy bool
	// RefuseDeleteWhenFailed refuses to delete a cluster or an instance whose status is FAILED.
	RefuseDeleteWhenFailed bool
	// RefuseDeleteWithChildren refuses to delete an instance with a Connect or an unfinished job,
	// and a cluster with an instance. Otherwise they go with it.
	RefuseDeleteWithChildren bool
	// UpdateWhenNotRunning allows PUT on any idle instance, not only on a running one.
	UpdateWhenNotRunning bool
	// PutKeepsOmitted makes PUT keep the optional properties that it omits, instead of clearing them.
	PutKeepsOmitted bool
	// FlavorFixed refuses a PUT that changes flavorId.
	FlavorFixed bool

	// UniqueNames refuses a second instance of one name in a cluster, or job in an instance.
	UniqueNames bool
	// NamePattern, if set, is what the names of instances and jobs must match.
	NamePattern *regexp.Regexp
	// CheckCatalogue refuses flavors, versions and base images that the catalogues do not list,
	// and node counts outside the flavor's range. Otherwise ids are opaque.
	CheckCatalogue bool
	// DefaultVersionID is the version of an instance created without one; empty means VersionID.
	DefaultVersionID string
	// MaxPageSize, if positive, shortens pages whatever pageSize asks for.
	MaxPageSize int

	// RefuseIDWithName refuses a disk whose zone or type is given by both id and name. Otherwise the id wins.
	RefuseIDWithName bool
	// ReimageNeedsBootDisk refuses to write an image to a disk that no virtual machine boots from.
	ReimageNeedsBootDisk bool
	// ReimageKeepsBootable leaves bootable as it is when an image is written, instead of setting it.
	ReimageKeepsBootable bool
	// DiskPutClearsOmitted makes a disk's PUT reset the optional properties that it omits, tags included.
	DiskPutClearsOmitted bool
	// DiskFlagsFixed makes that PUT accept encrypted and shared, and change neither.
	DiskFlagsFixed bool
	// AttachedDiskCannotGrow refuses a greater size while a virtual machine has the disk.
	AttachedDiskCannotGrow bool
	// ReadOnlyIsFinal refuses every PUT on a read-only disk. Otherwise one that turns readonly off is accepted.
	ReadOnlyIsFinal bool
	// BareComputeErrors makes the body of Compute's refusals a JSON string instead of an array.
	BareComputeErrors bool

	// TokenLifetime is how long new tokens last; zero means one hour.
	TokenLifetime time.Duration
	// ExpiredTokenForbidden answers 403 instead of 401 to an expired token.
	ExpiredTokenForbidden bool
	// WrongKeyStatus is the HTTP status of a login with a wrong key; zero means 401.
	WrongKeyStatus int
	// RateLimit, if positive, is how many calls other than logins are served in one second; the rest get 429.
	RateLimit int
}
