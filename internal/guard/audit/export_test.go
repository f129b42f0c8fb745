package audit

var FinishWithin = Auditor.finishWithin
