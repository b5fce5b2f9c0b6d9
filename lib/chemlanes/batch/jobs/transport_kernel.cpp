#include "chemlanes/batch/engines/host/host_job.hpp"
#include "chemlanes/batch/jobs/transport_job.hpp"

template struct chemlanes::detail::batch::HostJob<chemlanes::detail::batch::TransportJob>;
