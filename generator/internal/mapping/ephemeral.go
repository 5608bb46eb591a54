package mapping

import "github.com/tfsmith/tfsmith/generator/internal/diag"

// EphemeralResource maps values that last for one run, such as a short-lived credential.
type EphemeralResource struct {
	Pos        diag.Pos
	Open       *Operation `key:"open,required" doc:"Its parameters and its body become arguments, and its answer gives the values."`
	Renew      *Operation `key:"renew" doc:"Extends the values' life during a long run. Needs expires_in or renew_every."`
	Close      *Operation `key:"close" doc:"Revokes the values once the run no longer needs them."`
	ExpiresIn  Text       `key:"expires_in" doc:"Property path of the values' life, in seconds. They are renewed after half of it."`
	RenewEvery Duration   `key:"renew_every" doc:"The time between renewals where the API gives no life, such as 5m."`
	Common
	Deprecated Text `key:"deprecated" doc:"A warning for those who still use the ephemeral resource."`
}
