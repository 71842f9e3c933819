#pragma once

#include <atomic>
#include <condition_variable>
#include <functional>
#include <future>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

namespace spawnwell::analysis {

// A thread that works on the newest job that it was given, and drops older ones. No call waits for a job.
template <class Result>
class Background {
public:
    // A job should return soon after `stop` is set. It must own all that it reads.
    using Job = std::function<Result(const std::atomic<bool>& stop)>;

    Background() : thread_([this] { work(); }) {}
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    ~Background() {
        {
            const std::scoped_lock lock(mutex_);
            is_closing_ = stop_ = true;
        }
        wake_.notify_one();
        thread_.join();
    }

    void start(Job job) {
        Task task([this, job = std::move(job)] { return job(stop_); });
        result_ = task.get_future();
        {
            const std::scoped_lock lock(mutex_);
            std::swap(next_, task);
            stop_ = true;
        }
        wake_.notify_one();
    }

    void cancel() {
        result_ = {};
        const std::scoped_lock lock(mutex_);
        next_ = {};
        stop_ = true;
    }

    // From `start` until the result is taken.
    [[nodiscard]] bool is_busy() const { return result_.valid(); }

    // The newest job's result, once, if it is ready. What the job threw is thrown here.
    std::optional<Result> take() {
        if (!is_busy() || result_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return {};
        return std::exchange(result_, {}).get();
    }

private:
    using Task = std::packaged_task<Result()>;

    void work() {
        for (;;) {
            std::unique_lock lock(mutex_);
            wake_.wait(lock, [this] { return is_closing_ || next_.valid(); });
            if (is_closing_)
                return;
            Task task = std::exchange(next_, {});
            stop_ = false;
            lock.unlock();
            task();
        }
    }

    std::mutex mutex_;
    std::condition_variable wake_;
    Task next_;
    std::future<Result> result_;
    std::atomic<bool> stop_ = false;
    bool is_closing_ = false;
    std::thread thread_;
};

} // namespace spawnwell::analysis
