#pragma once

#include <boost/intrusive/list.hpp>

namespace revenant::sim {

/// Membership of one list. Either the member or the list may be destroyed first.
template <class Tag>
using ListHook =
    boost::intrusive::list_base_hook<boost::intrusive::tag<Tag>,
                                     boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

template <class Member, class Tag = Member>
using IntrusiveList = boost::intrusive::list<Member, boost::intrusive::base_hook<ListHook<Tag>>,
                                             boost::intrusive::constant_time_size<false>>;

}  // namespace revenant::sim
