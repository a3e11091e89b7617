// Grows the graph of a launch's points of synchronisation, and searches it.
#include "order.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace accy::interp {

void Order::begin_block(uint32_t block) {
  block_ = block;
  barrier_ = 0;
  std::ranges::fill(threads_, Thread{});
}

Point Order::add(const Node& node) {
  points_.push_back(node);
  return static_cast<Point>(points_.size() - 1);
}

Point Order::join(Point a, Point b) {
  const auto [earlier, later] = std::minmax(a, b);
  const Node& node = points_[later];
  if (earlier == 0 || earlier == later || node.first == earlier || node.second == earlier) return later;
  return add({a, b});
}

void Order::barrier() {
  Point all = barrier_;
  for (Thread& thread : threads_) all = join(all, std::exchange(thread.latest, 0));
  barrier_ = add({all, 0, block_, all_threads});
}

Point Order::release(uint32_t thread) {
  Point& latest = threads_[thread].latest;
  return latest = add({latest, barrier_, block_, thread});
}

void Order::fence(uint32_t thread, Ordering ordering) {
  Thread& own = threads_[thread];
  if (ordering.acquires) own.latest = join(own.latest, std::exchange(own.observed, 0));
  if (ordering.releases) own.fenced = release(thread);
}

void Order::read(uint32_t thread, Ordering ordering, Point released) {
  Thread& own = threads_[thread];
  const Poll poll{released, ordering.with_host ? host_ : 0, ordering.acquires};
  if (std::exchange(own.last_poll, poll) == poll) return;
  Point& known = ordering.acquires ? own.latest : own.observed;
  known = join(join(known, poll.host), released);
}

void Order::write(uint32_t thread, Ordering ordering, Point& released) {
  const Point handed = ordering.releases ? release(thread) : threads_[thread].fenced;
  released = join(released, handed);
  if (ordering.with_host) host_ = join(host_, handed);
}

// Latest first, so that each point is seen once, and none from before the access.
bool Order::reaches(Point from, Access earlier) const {
  std::priority_queue<Point> pending;
  pending.push(from);
  pending.push(barrier_);
  for (Point last = 0; pending.top() >= earlier.time;) {
    const Point point = pending.top();
    pending.pop();
    if (std::exchange(last, point) == point) continue;
    const Node& node = points_[point];
    if (node.block == earlier.block && (node.thread == earlier.thread || node.thread == all_threads)) return true;
    pending.push(node.first);
    pending.push(node.second);
  }
  return false;
}

}  // namespace accy::interp
